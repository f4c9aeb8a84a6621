//! The blocking and the async driver, over a line that is as awkward as `embedded-io` allows.

use std::cell::RefCell;
use std::collections::VecDeque;

use decifra_core::io::{Driver, RunError};
use decifra_core::plang::Plang;
use decifra_core::{CTRL_Z, Decoder};
use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::{Format, VM, reference, with_decoder};
use embassy_futures::block_on;
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use fastrand::Rng;

struct Line {
    rng: Rng,
    input: VecDeque<u8>,
    unflushed: Vec<u8>,
    output: Vec<u8>,
    /// What a third of all calls fail with.
    error: ErrorKind,
}

impl Line {
    fn new(input: &[u8], error: ErrorKind) -> RefCell<Self> {
        let rng = Rng::with_seed(input.len() as u64);
        RefCell::new(Self {
            rng,
            input: input.iter().copied().collect(),
            unflushed: Vec::new(),
            output: Vec::new(),
            error,
        })
    }

    /// How many of `most` bytes a call moves.
    fn count(&mut self, most: usize) -> Result<usize, ErrorKind> {
        if self.rng.u8(..3) == 0 { Err(self.error) } else { Ok(self.rng.usize(most.min(1)..=most)) }
    }
}

struct Port<'a>(&'a RefCell<Line>);

impl ErrorType for Port<'_> {
    type Error = ErrorKind;
}

impl Read for Port<'_> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        assert!(line.unflushed.is_empty(), "it waits for input before flushing");
        let count = line.count(room.len().min(line.input.len()))?;
        room[..count].fill_with(|| line.input.pop_front().unwrap());
        Ok(count)
    }
}

impl Write for Port<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        let count = line.count(bytes.len())?;
        line.unflushed.extend(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        line.count(0)?;
        line.output.append(&mut line.unflushed);
        Ok(())
    }
}

impl embedded_io_async::Read for Port<'_> {
    async fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        Read::read(self, room)
    }
}

impl embedded_io_async::Write for Port<'_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        Write::flush(self)
    }
}

fn run(
    driver: &mut Driver,
    decoder: &mut dyn Decoder,
    line: &RefCell<Line>,
    is_async: bool,
) -> Result<(), RunError<ErrorKind, ErrorKind>> {
    let (reader, writer) = (&mut Port(line), &mut Port(line));
    if is_async {
        block_on(driver.run_async(decoder, reader, writer))
    } else {
        driver.run(decoder, reader, writer)
    }
}

#[test]
fn interruptions_are_retried_and_other_errors_kept_with_nothing_lost() {
    let mut failed = [0; 2];
    for seed in 0..240 {
        let rng = &mut Rng::with_seed(seed);
        let format = [VM, Format::Plang, Format::Cube][seed as usize % 3];
        let input = damaged(valid(format, rng, 30), rng);
        let (error, is_async) =
            (if rng.bool() { ErrorKind::Interrupted } else { ErrorKind::TimedOut }, rng.bool());
        let line = Line::new(&input, error);
        let (mut small, mut large) = (([0; 1], [0; 1]), ([0; 200], [0; 200]));
        let mut driver = if rng.bool() {
            Driver::new(&mut small.0, &mut small.1)
        } else {
            Driver::new(&mut large.0, &mut large.1)
        };
        let ending = with_decoder(format, |decoder| {
            loop {
                match run(&mut driver, decoder, &line, is_async) {
                    Err(RunError::Read(ErrorKind::TimedOut)) => failed[0] += 1,
                    Err(RunError::Write(ErrorKind::TimedOut)) => failed[1] += 1,
                    Err(RunError::Fault(error)) => break format!("{:?}", error.kind()),
                    other => break format!("{:?}", other.unwrap()),
                }
            }
        });
        let expected = reference(format, &input);
        assert_eq!((line.into_inner().output, ending), (expected.output, expected.ending));
    }
    assert!(failed[0] > 0 && failed[1] > 0);
}

#[test]
fn job_after_job_whatever_happened_to_the_last() {
    for is_async in [false, true] {
        let line =
            Line::new(b"\xffx\x1a1 0 0 junk\x1a3 42\x1a3 42 1 0\x1a", ErrorKind::Interrupted);
        let (mut input, mut output) = ([0; 16], [0; 16]);
        let mut driver = Driver::new(&mut input, &mut output);
        let read_byte = |driver: &mut Driver| {
            let port = &mut Port(&line);
            if is_async { block_on(driver.read_byte_async(port)) } else { driver.read_byte(port) }
                .unwrap()
        };
        with_decoder(VM, |mut decoder| {
            for expected in [None, Some(End::Complete), None, Some(End::NoFinalZero)] {
                assert_eq!(run(&mut driver, &mut decoder, &line, is_async).ok(), expected);
                while read_byte(&mut driver).unwrap() != CTRL_Z {}
                Decoder::reset(&mut decoder);
            }
        });
        assert_eq!(read_byte(&mut driver), None);
        assert_eq!(line.into_inner().output, b"MENSAGEM: []\nMENSAGEM: [MENSAGEM: [A]\n");
    }
}

#[test]
fn what_was_read_past_the_end_is_kept() {
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    driver.run(&mut Plang::new(), &mut &b"\x1amore"[..], &mut &mut [0; 1][..]).unwrap();
    assert_eq!(driver.unread(), b"\x1amore");
}

#[test]
fn a_writer_that_takes_nothing_is_an_error() {
    struct Stuck;
    impl ErrorType for Stuck {
        type Error = ErrorKind;
    }
    impl Write for Stuck {
        fn write(&mut self, _: &[u8]) -> Result<usize, ErrorKind> {
            Ok(0)
        }
        fn flush(&mut self) -> Result<(), ErrorKind> {
            Ok(())
        }
    }
    let error = Driver::new(&mut [0], &mut [0])
        .run(&mut Plang::new(), &mut &b"pa"[..], &mut Stuck)
        .unwrap_err();
    assert_eq!(error.to_string(), "cannot write: no bytes were taken");
}

/// Gives these reads in turn.
struct Script<'a>(std::slice::Iter<'a, Result<&'a str, ErrorKind>>);

impl ErrorType for Script<'_> {
    type Error = ErrorKind;
}

impl Read for Script<'_> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        (*self.0.next().expect("it read too often"))?.as_bytes().read(room).or(Ok(0))
    }
}

/// Runs two jobs of `plang` on the reads, which it must use up, and returns what they print.
fn two_jobs(reads: &[Result<&str, ErrorKind>], until_ctrl_z: bool, discard: bool) -> String {
    let (mut input, mut output, mut text) = ([0; 16], [0; 16], [0; 16]);
    let driver = Driver::new(&mut input, &mut output);
    let mut driver = if until_ctrl_z { driver.until_ctrl_z() } else { driver };
    let (reader, writer) = (&mut Script(reads.iter()), &mut &mut text[..]);
    for _ in 0..2 {
        _ = driver.run(&mut Plang::new(), reader, writer);
        while discard && driver.read_byte(reader).unwrap().is_some_and(|byte| byte != CTRL_Z) {}
    }
    assert_eq!(reader.0.len(), 0);
    str::from_utf8(&text).unwrap().trim_end_matches('\0').into()
}

#[test]
fn an_empty_read_ends_one_job_and_the_next_reads_again() {
    for discard in [false, true] {
        assert_eq!(two_jobs(&["12", "", "3", ""].map(Ok), false, discard), "12\n3\n");
    }
    assert_eq!(two_jobs(&["1x", "2", "", "3", ""].map(Ok), false, true), "13\n");
}

#[test]
fn until_ctrl_z_an_empty_read_ends_nothing() {
    let reads = ["12", "", "3\x1a", "", "4x", "", "\x1a"].map(Ok);
    assert_eq!(two_jobs(&reads, true, true), "123\n4");
}

#[test]
fn the_rest_of_a_job_is_discarded_after_an_overrun() {
    let reads = [Ok("1"), Err(ErrorKind::Other), Ok("3\x1a4\x1a")];
    assert_eq!(two_jobs(&reads, true, true), "14\n");
}
