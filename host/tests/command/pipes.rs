//! The command on live pipes.

use std::io::{Read, Write};
use std::process::Child;
use std::thread;
use std::time::Duration;

use decifra_tests::SAMPLES;

use crate::{command, run, without_hanging};

/// Says each first text and waits for the second, with the input kept open.
fn converse(arguments: &'static str, turns: &'static [(&[u8], &str)]) -> Child {
    without_hanging(move || {
        let mut child = command(arguments).spawn().unwrap();
        for (said, answer) in turns {
            child.stdin.as_mut().unwrap().write_all(said).unwrap();
            let mut heard = vec![0; answer.len()];
            child.stdout.as_mut().unwrap().read_exact(&mut heard).unwrap();
            assert_eq!(heard, answer.as_bytes());
        }
        child
    })
}

#[test]
fn answers_come_at_once() {
    for mut child in [
        converse("", &[(b"3\n42 1 ", "MENSAGEM: [A"), (b"0\r", "]\n"), (b"0\n", "")]),
        converse("", &[(b"0\n", "")]),
        converse(
            "",
            &[(b"1 N 2\n", "1x1x1\n"), (b"1\n", "1 corresponde a (1,1,1)\n"), (b"1\n", "")],
        ),
        converse("", &[(b"pn", "a"), (b"\r", "\n"), (b"\npo\x1a", "b\n")]),
        converse("plang", &[(b"\xff\xfep\0n\0", "a"), (b"\x1a\0", "\n")]),
        converse("trace", &[(b"1 0\n", "message 1\nHALT\n"), (b"0\n", "")]),
    ] {
        assert!(without_hanging(move || child.wait().unwrap().success()));
    }
}

#[test]
fn a_pipe_is_read_to_its_end_however_late_that_comes() {
    for mut child in [
        converse("", &[(b"1 0 0\n", "MENSAGEM: []\n")]),
        converse("", &[(b"pn\x1a", "a\n")]),
        converse("trace", &[(b"1 0 0\n", "message 1\nHALT\n")]),
    ] {
        thread::sleep(Duration::from_millis(100));
        child.stdin.as_mut().unwrap().write_all(b"1 0 0\n").unwrap();
        assert_eq!(without_hanging(move || child.wait().unwrap().code()), Some(1));
    }
}

#[test]
fn the_result_is_the_same_a_byte_at_a_time() {
    for input in [
        SAMPLES[0].2,
        b"\xef\xbb\xbf3 c 1 (1,2,4)",
        b"\xfe\xff\0p\0n",
        b"p\0n\0",
        b"E\0n\0",
        b"3\0\n\0N\0",
        b"3\0\nN",
        b"\xffx",
        "0\r\0\u{a0}\x1a\r\0\u{feff}\u{a0}".as_bytes(),
    ] {
        let mut child = command("").spawn().unwrap();
        for byte in input.chunks(1) {
            _ = child.stdin.as_mut().unwrap().write(byte);
            thread::sleep(Duration::from_millis(3));
        }
        let (slow, fast) = (child.wait_with_output().unwrap(), run("", input));
        assert_eq!(
            (slow.status.code(), slow.stdout, slow.stderr),
            (Some(fast.status), fast.stdout.into(), fast.stderr.into())
        );
    }
}

#[test]
fn a_closed_output_ends_it_quietly() {
    for (arguments, endless) in [
        ("plang", "pn\n"),
        ("trace", "1 0\n"),
        ("encode vm", "A\n"),
        ("gen vm --size 99999999999", " "),
    ] {
        let mut child = command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::spawn(move || while stdin.write_all(endless.as_bytes()).is_ok() {});
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ran = without_hanging(move || child.wait_with_output().unwrap());
        assert_eq!((ran.status.code(), ran.stderr), (Some(0), vec![]), "{arguments}");
    }
}

#[test]
fn validate_reports_a_fault_without_waiting_for_more() {
    for (format, input) in [("vm", "1\n0 "), ("vm", "3\n42 0 "), ("plang", "pn!"), ("cube", "3\r")]
    {
        let mut child = command(&format!("validate {format}")).spawn().unwrap();
        let mut still_open = child.stdin.take().unwrap();
        still_open.write_all(input.as_bytes()).unwrap();
        assert_eq!(without_hanging(move || child.wait().unwrap().code()), Some(1));
    }
}
