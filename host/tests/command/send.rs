//! `decifra send`, to the `serve` example at the far end of a pseudo-terminal.

#[expect(dead_code, reason = "its `main` is for standard input")]
#[path = "../../../core/examples/serve.rs"]
mod example;

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use decifra_tests::SAMPLES;
use decifra_tests::jobs::reply;

use crate::unix::terminal;
use crate::{DECIFRA, Ran, command, feed, output, run, without_hanging};

/// Runs `decifra` with a port in place of `PORT`, and a `device` at its other end. The port has
/// Linux's usual settings, with echo.
fn with_device(
    arguments: &str,
    input: &str,
    device: impl FnOnce(File) -> io::Result<()> + Send + 'static,
) -> Ran {
    let (far_end, path) = terminal();
    // While no one has the port open, reads at the far end would fail.
    let _open = File::open(&path).unwrap();
    thread::spawn(move || device(far_end));
    let (arguments, input) = (arguments.replace("PORT", &path), input.to_owned());
    without_hanging(move || run(&arguments, input))
}

fn clean(line: File) -> io::Result<()> {
    example::serve(&line, &line)
}

/// One direction of a line, on which `harm` may change or drop each byte.
struct Noisy<'a, F>(&'a File, F);

impl<F: FnMut(u8) -> Option<u8>> Read for Noisy<'_, F> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            self.0.read_exact(&mut room[..1])?;
            if let Some(byte) = self.1(room[0]) {
                room[0] = byte;
                return Ok(1);
            }
        }
    }
}

impl<F: FnMut(u8) -> Option<u8>> Write for Noisy<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let harmed: Vec<_> = bytes.iter().copied().filter_map(&mut self.1).collect();
        self.0.write_all(&harmed).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Turns the first so many bytes that are `victim` into `harmed`.
fn harm(mut times: usize, victim: u8, harmed: Option<u8>) -> impl FnMut(u8) -> Option<u8> {
    move |byte| {
        if byte != victim || times == 0 {
            return Some(byte);
        }
        times -= 1;
        harmed
    }
}

#[track_caller]
fn ends(ran: Ran, status: i32, stdout: &str, message: &str) {
    assert!(
        ran.status == status && ran.stdout == stdout && ran.stderr.contains(message),
        "{ran:?}"
    );
    assert_eq!(ran.stderr.is_empty(), status == 0, "{ran:?}");
}

#[test]
fn files_are_read_as_decoding_reads_them_and_sent_in_turn() {
    let folder = tempfile::tempdir().unwrap();
    let (mut arguments, mut expected) = ("send PORT -".to_owned(), b"Oi\n".to_vec());
    for (number, (_, _, input, output)) in SAMPLES.into_iter().enumerate() {
        let text =
            format!("\u{feff}{}\x1a\n", str::from_utf8(input).unwrap().replace('\n', "\r\n"));
        let path = folder.path().join(number.to_string());
        fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
            .unwrap();
        arguments += &format!(" {}", path.display());
        expected.extend(output);
    }
    ends(with_device(&arguments, "pBpv", clean), 0, str::from_utf8(&expected).unwrap(), "");
}

#[test]
fn each_outcome_has_its_status() {
    let send = |input: &str| with_device("send PORT", input, clean);
    ends(send("pBpvx"), 1, "Oi", "<stdin>:1:5: expected a p before");
    ends(send("pBpv\x1apn"), 1, "Oi\n", "<stdin>:1:6: expected nothing after Ctrl-Z");
    let adds: String = (1..99).map(|cell| format!("18 {0} {0} 1 ", 2 * cell)).collect();
    ends(send(&format!("393 {adds}0 0")), 2, "MENSAGEM: [", "memory holds");
    ends(run("send no-such-port", ""), 2, "", "is the board plugged in");
    ends(run("send /dev/null", ""), 2, "", "is it a serial port");
}

#[test]
fn the_answer_is_the_devices_own() {
    for (outcome, status, message) in
        [("ok", 0, ""), ("fault", 1, "firmware is at fault"), ("lost", 2, "lost bytes")]
    {
        let device = move |line: File| {
            let mut jobs = io::BufRead::split(io::BufReader::new(&line), 0x1A);
            jobs.try_for_each(|job| (&line).write_all(&reply(&job?, b"other\n", outcome)))
        };
        let printed = if status == 2 { "" } else { "other\n" };
        ends(with_device("send PORT", &"pn".repeat(99), device), status, printed, message);
    }
}

#[test]
fn damage_in_either_direction_is_tried_again_and_never_printed() {
    for harmed in [Some(b'C'), Some(0x1A), None] {
        for (times, status, printed, message) in
            [(2, 0, "Oi\n", ""), (usize::MAX, 2, "", "is the line noisy")]
        {
            let inwards =
                move |line: File| example::serve(Noisy(&line, harm(times, b'B', harmed)), &line);
            let outwards =
                move |line: File| example::serve(&line, Noisy(&line, harm(times, b'O', harmed)));
            ends(with_device("send PORT", "pBpv", inwards), status, printed, message);
            ends(with_device("send PORT", "pBpv", outwards), status, printed, message);
        }
    }
}

#[test]
fn a_board_may_restart_and_be_left_in_the_middle_of_a_job() {
    let device = |line: File| {
        let started = Instant::now();
        let booting = |byte| (started.elapsed() > Duration::from_secs(2)).then_some(byte);
        (&line).write_all(b"booting\r\n\xff")?;
        example::serve(b"7 18 1".chain(Noisy(&line, booting)), &line)
    };
    ends(with_device("send PORT", "pBpv", device), 0, "Oi\n", "");
}

#[test]
fn a_device_that_is_silent_or_goes_dead_is_named() {
    for alive in [0, 40] {
        let device = move |line: File| {
            let mut count = 0..alive;
            example::serve(Noisy(&line, |byte| count.next().map(|_| byte)), &line)
        };
        ends(with_device("send PORT", &"pn".repeat(999), device), 2, "", "the device is silent");
    }
}

#[test]
fn a_wrong_baud_rate_is_suspected() {
    let device = |line: File| example::serve(&line, Noisy(&line, |byte| Some(byte | 0x80)));
    ends(with_device("send PORT --baud 9600", "pn", device), 2, "", "at 9600 baud?");
}

/// A device that reads a byte at a time, and whose sending blocks for as long as it would take at
/// 115,200 baud. Of the bytes that come meanwhile, those that do not fit in a queue of 16 are lost.
struct SmallQueue {
    line: File,
    arrivals: Receiver<u8>,
    queue: VecDeque<u8>,
}

#[test]
fn a_queue_of_16_bytes_is_never_overrun() {
    struct Half<'a>(&'a std::cell::RefCell<SmallQueue>);
    impl Read for Half<'_> {
        fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
            let SmallQueue { arrivals, queue, .. } = &mut *self.0.borrow_mut();
            room[0] =
                queue.pop_front().map_or_else(|| arrivals.recv(), Ok).map_err(io::Error::other)?;
            Ok(1)
        }
    }
    impl Write for Half<'_> {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let SmallQueue { line, arrivals, queue } = &mut *self.0.borrow_mut();
            thread::sleep(Duration::from_micros(87) * bytes.len() as u32);
            queue.extend(arrivals.try_iter());
            assert!(queue.len() <= 16, "the queue was overrun");
            line.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let cube = format!("30000 N 200 {}", "1 ".repeat(200));
    for input in [cube, output("gen plang --size 500", ""), output("gen vm --size 100", "")] {
        let device = |line: File| {
            let ((sender, arrivals), wire) = (channel(), line.try_clone()?);
            thread::spawn(move || {
                io::BufReader::new(wire).bytes().try_for_each(|it| sender.send(it.ok()?).ok())
            });
            let device = SmallQueue { line, arrivals, queue: VecDeque::new() }.into();
            example::serve(Half(&device), Half(&device))
        };
        ends(with_device("send PORT", &input, device), 0, &output("", &input), "");
    }
}

#[test]
fn a_writer_that_holds_output_back_only_slows_it() {
    struct UntilTheEnd(BufWriter<File>);
    impl Write for UntilTheEnd {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.write(bytes)
        }

        fn flush(&mut self) -> io::Result<()> {
            if self.0.buffer().contains(&0x1A) { self.0.flush() } else { Ok(()) }
        }
    }
    let device = |line: File| example::serve(line.try_clone()?, UntilTheEnd(BufWriter::new(line)));
    ends(with_device("send PORT", &"pn".repeat(999), device), 0, &("a".repeat(999) + "\n"), "");
}

#[test]
fn the_harness_works_on_a_device() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(feed(command("gen cube --set light --size 50").current_dir(&folder), "").status, 0);
    let set = folder.path().join("light");
    let ran = with_device(
        &format!("stress cube --set {} -- {DECIFRA} send PORT", set.display()),
        "",
        clean,
    );
    assert!(ran.status == 0 && ran.stdout.ends_with(" passed\n"), "{ran:?}");
}
