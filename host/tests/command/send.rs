//! `decifra send`, to the `serve` example at the far end of a pseudo-terminal.

#[expect(dead_code, reason = "its `main` is for standard input")]
#[path = "../../../core/examples/serve.rs"]
mod example;

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

use decifra_core::vm::{Memory, MemoryFull, Trie};
use decifra_core::{Auto, Server, cube::Walk};
use decifra_tests::SAMPLES;
use decifra_tests::jobs::reply;
use rustix::termios::{ControlModes, LocalModes, tcgetattr};

use crate::unix::{shell, terminal};
use crate::{DECIFRA, Ran, command, feed, output, run, without_hanging};

/// The bytes that come before the first job and after each failed try: a knock, and a short job.
const GREETING: u64 = 1 + 8;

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
    assert_eq!(ran.stderr.is_empty(), message.is_empty(), "{ran:?}");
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
    ends(
        with_device(&arguments, "pBpv", clean),
        0,
        str::from_utf8(&expected).unwrap(),
        "6 of 6 right\n",
    );
}

/// A message that changes more cells than the example's memory holds.
fn too_many_adds() -> String {
    let adds: String = (1..99).map(|cell| format!("18 {0} {0} 1 ", 2 * cell)).collect();
    format!("393 {adds}0 0")
}

#[test]
fn each_outcome_has_its_status() {
    let send = |input: &str| with_device("send PORT", input, clean);
    ends(send("pBpvx"), 1, "Oi", "<stdin>:1:5: expected a p before");
    ends(send("pBpv\x1apn"), 1, "Oi\n", "<stdin>:1:6: expected nothing after Ctrl-Z");
    ends(send(&too_many_adds()), 2, "MENSAGEM: [", "memory holds");
    ends(run("send no-such-port", ""), 2, "", "is the board plugged in");
    ends(run("send /dev/null", ""), 2, "", "is it a serial port");
}

/// A device that gives every job this `answer` and this `outcome`, and then logs a line.
fn saying(answer: &'static str, outcome: &'static str) -> impl FnOnce(File) -> io::Result<()> {
    move |line| {
        io::BufRead::split(io::BufReader::new(&line), 0x1A).try_for_each(|job| {
            (&line)
                .write_all(&[reply(&job?, answer.as_bytes(), outcome), b"done\n".into()].concat())
        })
    }
}

#[test]
fn the_answer_is_the_devices_own_and_is_checked() {
    for (job, answer, outcome, status, message) in [
        ("pn\npBpv", "a\nOi\n", "ok", 0, ""),
        ("pn\npBpv", "a\nOx\n", "ok", 1, "its output first differs at line 2, column 2"),
        ("pn\npBpv", "a\n", "ok", 1, "its output first differs at line 2, column 1"),
        ("pn\npBpv", "a\nOi\n", "fault", 1, "a fault where there is none"),
        ("pn\npBpv", "x", "full", 1, "its output first differs at line 1, column 1"),
        ("pBpvx", "Oi", "ok", 1, "it misses a fault\ndecifra: <stdin>:1:5: "),
    ] {
        ends(with_device("send PORT", job, saying(answer, outcome)), status, answer, message);
    }
    ends(with_device("send PORT", "pn", saying("a\n", "lost")), 2, "", "lost bytes");
}

#[test]
fn the_answer_to_expect_follows_the_options() {
    for (option, job, answer) in [
        ("--walk parallel", "4 N 1 4", "4x4x4\n4 corresponde a (3,1,1)\n"),
        ("--format plang", "1 pBpv", "1 Oi\n"),
    ] {
        ends(with_device(&format!("send PORT {option}"), job, saying(answer, "ok")), 0, answer, "");
        let advice = format!("answer so, pass {option}\n");
        ends(with_device("send PORT", job, saying(answer, "ok")), 1, answer, &advice);
    }
}

#[test]
fn a_wrong_answer_is_shown_beside_the_right_one_and_no_option_is_guessed() {
    let answer = "4x4x4\n4 corresponde a (9,9,9)\n";
    let ran = with_device("send PORT", "4 N 1 4", saying(answer, "ok"));
    let expected = "decifra: <stdin>: the device is wrong: its output first differs at line 2, column 18\n\
        \nexpected output:\n4x4x4\n4 corresponde a (1,3,1)\n\
        \ndevice's output:\n4x4x4\n4 corresponde a (9,9,9)\n\n";
    assert_eq!(ran.stderr, expected);
    let ran = with_device("send PORT", "pn", saying("", "fault"));
    assert!(ran.status == 1 && !ran.stderr.contains("--format"), "{ran:?}");
}

/// Sends files with these `texts`, which are named `1.in` and so on. A file with none is missing.
fn send_files(
    texts: &[Option<&str>],
    device: impl FnOnce(File) -> io::Result<()> + Send + 'static,
) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let mut arguments = "send PORT".to_owned();
    for (number, text) in (1..).zip(texts) {
        let path = folder.path().join(format!("{number}.in"));
        if let Some(text) = text {
            fs::write(&path, text).unwrap();
        }
        arguments += &format!(" {}", path.display());
    }
    let ran = with_device(&arguments, "", device);
    Ran { stderr: ran.stderr.replace(&format!("{}/", folder.path().display()), ""), ..ran }
}

#[test]
fn each_file_gets_a_line_and_only_a_dead_line_stops_the_others() {
    let too_large = too_many_adds();
    let ran = send_files(&[Some("pn"), Some("px x"), Some(&too_large), None, Some("po")], clean);
    let starts = [
        "1.in: right",
        "2.in:1:4: ",
        "3.in: it changes",
        "cannot read 4.in",
        "5.in: right",
        "2 of 5 right",
    ];
    assert_eq!((ran.status, &ran.stdout[..]), (2, "a\nk MENSAGEM: [b\n"), "{ran:?}");
    assert_eq!(ran.stderr.lines().count(), starts.len(), "{ran:?}");
    for (line, start) in ran.stderr.lines().zip(starts) {
        assert!(line.starts_with(&format!("decifra: {start}")), "{ran:?}");
    }

    let ran = send_files(&[Some("po"), Some("pn")], saying("a\n", "ok"));
    ends(ran, 1, "a\na\n", "2.in: right\ndecifra: 1 of 2 right\n");

    let dies_in_the_second_job = |line: File| {
        example::serve((&line).take(GREETING + 4), &line)?;
        io::copy(&mut &line, &mut io::sink()).map(drop)
    };
    let ending =
        "2.in: the device stopped replying during the job\ndecifra: 1 of 3 right; 1 not sent\n";
    ends(send_files(&[Some("pn"); 3], dies_in_the_second_job), 2, "a\n", ending);
}

/// A device that restarts after the fourth byte of each of its first so many jobs.
fn restarting(times: usize) -> impl FnOnce(File) -> io::Result<()> {
    move |line| {
        for _ in 0..times {
            // The rest of the job has five bytes.
            example::serve((&line).take(GREETING + 4), &line)?;
            (&line).write_all(b"booting\r\n")?;
            example::serve((&line).take(5), &line)?;
        }
        clean(line)
    }
}

#[test]
fn an_extra_try_is_told_with_what_the_device_sent() {
    let ran = with_device("send PORT", "pnpopppq", restarting(1));
    let expected = "decifra: <stdin>: in try 1, the job was damaged; the device sent 2 right bytes of \
        its answer, and then \"booting\\r\\ncd\\n\"\ndecifra: <stdin>: right, after 2 tries\n";
    assert_eq!(ran, Ran { status: 0, stdout: "abcd\n".into(), stderr: expected.into() });
}

#[test]
fn an_extra_try_is_counted_in_the_total_and_fails_a_strict_test() {
    let ran = send_files(&[Some("pnpopppq"), Some("pn")], restarting(1));
    ends(ran, 0, "abcd\na\n", "2 of 2 right; 1 needed another try\n");
    ends(with_device("send PORT --strict", "pnpopppq", restarting(1)), 1, "abcd\n", "2 tries");
    ends(with_device("send PORT --strict", "pnpopppq", restarting(0)), 0, "abcd\n", "");
}

#[test]
fn a_slow_device_that_owes_old_replies_is_not_blamed() {
    for old_job in ["", "pBpv"] {
        // Each of its replies comes only after the next job has, until it gets one of whitespace.
        let device = move |line: File| {
            let mut owed = reply(old_job.as_bytes(), b"", "ok");
            for job in io::BufRead::split(io::BufReader::new(&line), 0x1A) {
                let job = job?;
                (&line).write_all(&owed)?;
                owed = reply(&job, b"", "ok");
                if job.starts_with(b" ") || job.starts_with(b"\t") {
                    (&line).write_all(&owed)?;
                    break;
                }
            }
            clean(line)
        };
        ends(with_device("send PORT --strict", "pn", device), 0, "a\n", "");
    }
}

/// A memory whose cells have only 16 bits.
struct Narrow(Trie<60>);

impl Memory for Narrow {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        self.0.add(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        (self.0.difference(cell) as i16).into()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

#[test]
fn the_manuals_test_fits_60_entries_and_catches_cells_of_16_bits() {
    let (mut far_end, path) = terminal();
    let _open = File::open(&path).unwrap();
    thread::spawn(move || -> io::Result<()> {
        let mut memory = Narrow(Trie::new());
        let mut server = Server::new(Auto::new(&mut memory, Walk::Zigzag));
        let mut room = [0; 64];
        for byte in io::BufReader::new(far_end.try_clone()?).bytes() {
            let written = server.step(&[byte?], &mut room).written;
            far_end.write_all(&room[..written])?;
        }
        Ok(())
    });
    let page = include_str!("../../../docs/send.md");
    let commands = page.split("```").nth(1).unwrap().strip_prefix("sh\n").unwrap();
    let script =
        format!("decifra() {{ \"$0\" \"$@\"; }}\n{}", commands.replace("/dev/ttyACM0", &path));
    let ran = shell(tempfile::tempdir().unwrap(), &script);
    assert!(ran.stderr.contains("large-sum.in: the device is wrong"), "{}", ran.stderr);
    assert!(ran.status == 1 && ran.stderr.contains("decifra: 79 of 80 right"), "{}", ran.stderr);
}

#[test]
fn a_device_that_falls_behind_is_told_from_one_that_restarts() {
    let misses_every_q =
        |line: File| example::serve(Noisy(&line, harm(usize::MAX, b'q', None)), &line);
    let ran = with_device("send PORT", "pnpopppq", misses_every_q);
    assert!(!ran.stderr.contains("damaged"), "{ran:?}");
    ends(ran, 2, "", "may be too slow for 115200 baud");
    let ran = with_device("send PORT", "pnpopppq", restarting(4));
    assert!(!ran.stderr.contains("slow") && ran.stderr.contains("booting"), "{ran:?}");
    ends(ran, 2, "", "no reply in 4 tries could be trusted");
}

#[test]
fn a_closed_pipe_keeps_the_status() {
    let (far_end, path) = terminal();
    let _open = File::open(&path).unwrap();
    thread::spawn(move || saying("wrong", "ok")(far_end));
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    assert_eq!(feed(command(&format!("send {path}")).stdout(writer), "pn").status, 1);
}

#[test]
fn the_port_waits_for_no_carrier() {
    let (far_end, path) = terminal();
    let port = File::open(&path).unwrap();
    thread::spawn(move || clean(far_end));
    assert!(!tcgetattr(&port).unwrap().control_modes.contains(ControlModes::CLOCAL));
    assert_eq!(output(&format!("send {path}"), "pn"), "a\n");
    let modes = tcgetattr(&port).unwrap().control_modes;
    assert!(modes.contains(ControlModes::CLOCAL | ControlModes::CREAD));
}

#[test]
fn a_port_that_is_locked_is_left_alone() {
    let (_far_end, path) = terminal();
    let monitor = File::open(&path).unwrap();
    monitor.lock().unwrap();
    ends(run(&format!("send {path}"), "pn"), 2, "", "another program");
    assert!(tcgetattr(&monitor).unwrap().local_modes.contains(LocalModes::ECHO));
}

#[test]
fn a_job_that_does_not_fit_in_memory_is_refused() {
    let (_far_end, path) = terminal();
    let script = format!(
        "{{ echo 30000 N 20000000; yes 1 | head -20000000; }} | (ulimit -v 300000; \"$0\" send {path})"
    );
    ends(shell("/", &script), 2, "", "cannot read <stdin>: out of memory");
}

#[test]
fn damage_in_either_direction_is_tried_again_and_never_printed() {
    for harmed in [Some(b'C'), Some(0x1A), None] {
        for (times, status, printed, message) in
            [(2, 0, "Oi\n", "right, after 3 tries"), (usize::MAX, 2, "", "could be trusted")]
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
fn a_silent_device_is_named_and_knocked_at_slowly() {
    let (sender, knocks) = channel();
    let device = move |line: File| {
        io::BufReader::new(line)
            .bytes()
            .try_for_each(|it| sender.send(it?).map_err(io::Error::other))
    };
    ends(with_device("send PORT", "pn", device), 2, "", "the device is silent");
    assert_eq!(Vec::from_iter(knocks.try_iter()), [0x1A; 5]);
}

#[test]
fn a_device_that_dies_is_quoted_and_not_sent_the_rest() {
    let (sender, unread) = channel();
    let device = move |line: File| {
        example::serve((&line).take(GREETING + 40), &line)?;
        (&line).write_all(b"\r\npanic: \x1b[31mstack")?;
        io::BufReader::new(line)
            .bytes()
            .try_for_each(|it| sender.send(it?).map_err(io::Error::other))
    };
    let message = r#"sent 20 right bytes of its answer, and then "\r\npanic: \x1b[31mstack""#;
    ends(with_device("send PORT", &"pn".repeat(99_999), device), 2, "", message);
    assert!(unread.try_iter().count() < 99_999);
}

#[test]
fn crlf_is_named() {
    let device = |mut line: File| {
        line.read_exact(&mut [0])?;
        line.write_all(b"\x1aok 00000000 00000000\r\n")?;
        io::copy(&mut line, &mut io::sink()).map(drop)
    };
    ends(with_device("send PORT", "pn", device), 2, "", "sends CRLF");
}

#[test]
fn a_wrong_baud_rate_is_suspected() {
    let device = |line: File| example::serve(&line, Noisy(&line, |byte| Some(byte | 0x80)));
    ends(with_device("send PORT --baud 9600", "pn", device), 2, "", "at 9600 baud?");
}

#[test]
fn each_try_is_slower_and_the_pace_that_worked_is_kept() {
    // This device drops the first two jobs, as one with other work would damage them.
    let (sender, tries) = channel();
    let device = move |line: File| {
        let mut reader = io::BufReader::new(&line);
        for number in 0.. {
            let mut job = Vec::new();
            let started = Instant::now();
            io::BufRead::read_until(&mut reader, 0x1A, &mut job)?;
            job.pop();
            _ = sender.send((job.len(), started.elapsed()));
            (&line).write_all(&reply(&job, b"", if number < 6 { "lost" } else { "ok" }))?;
        }
        Ok(())
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    let job = " ".repeat(960);
    fs::write(&file, &job).unwrap();
    ends(
        with_device(&format!("send PORT - {}", file.path().display()), &job, device),
        0,
        "",
        "2 of 2 right",
    );
    // The line itself needs a twelfth of a second. Only waiting can be asserted, and never speed.
    let times = Vec::from_iter(tries.try_iter().filter(|it| it.0 == job.len()).map(|it| it.1));
    assert_eq!(times.len(), 4);
    assert!(times[2..].iter().all(|&time| time > Duration::from_secs(1) / 6), "{times:?}");
}

#[test]
fn a_job_waits_for_the_time_that_its_output_takes() {
    let job = format!("1 N 200 {}", "1 ".repeat(200));
    let answer = &*output("", &job).leak();
    let started = Instant::now();
    ends(with_device("send PORT", &job, saying(answer, "ok")), 0, answer, "");
    assert!(started.elapsed() > Duration::from_secs(10 * answer.len() as u64) / 115_200);
}

#[test]
fn a_writer_may_hold_its_output_back() {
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
    // The job takes more than the second for which output may be late.
    let ran = with_device("send PORT --baud 9600", &"pn".repeat(600), device);
    ends(ran, 0, &("a".repeat(600) + "\n"), "the output was a second overdue");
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
