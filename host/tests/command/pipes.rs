//! The command on live pipes, devices and a small stack.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;
use std::thread;
use std::time::Duration;

use decifra_tests::SAMPLES;

use crate::{DECIFRA, command, feed, output, run};

/// Turns a hang into a failure.
fn without_hanging<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = channel();
    thread::spawn(move || sender.send(job()));
    receiver.recv_timeout(Duration::from_secs(60)).unwrap()
}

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
fn answers_come_at_once_and_the_formats_end_ends_the_run() {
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
        let _still_open = child.stdin.take();
        assert!(without_hanging(move || child.wait().unwrap().success()));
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
        b"\xffx",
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

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_2() {
    for (arguments, input) in [
        ("vm", "1 0 0"),
        ("trace", "1 0 0"),
        ("encode plang", "a"),
        ("gen cube", ""),
        ("--help", ""),
        ("completions zsh", ""),
    ] {
        let mut child =
            command(arguments).stdout(File::create("/dev/full").unwrap()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let ran = child.wait_with_output().unwrap();
        assert_eq!(ran.status.code(), Some(2), "{arguments}");
        assert!(ran.stderr.starts_with(b"decifra: cannot write the output: No space left"));
    }
}

#[test]
fn endless_junk_is_refused() {
    for arguments in ["vm", "cube", "", "trace", "validate plang", "encode vm"] {
        let ran = without_hanging(move || {
            command(arguments).stdin(File::open("/dev/zero").unwrap()).output().unwrap()
        });
        assert!(
            ran.status.code() == Some(1) && ran.stderr.starts_with(b"decifra: <stdin>:1:1: "),
            "{ran:?}"
        );
    }
}

#[test]
fn a_stack_of_256_kib_is_enough() {
    for format in ["vm", "plang", "cube"] {
        let input = output(&format!("gen {format} --size 30000"), "");
        let mut small = Command::new("sh");
        small.args(["-c", "ulimit -s 256 && exec \"$0\"", DECIFRA]);
        small.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        assert_eq!(feed(&mut small, &input), run(format, &input));
    }
}
