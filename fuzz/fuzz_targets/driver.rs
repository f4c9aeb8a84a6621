//! `Driver`, job after job on a line that fails and waits, against the reference on each job.

#![no_main]

use std::cell::RefCell;
use std::mem;

use arbitrary::Arbitrary;
use decifra_core::io::{Driver, RunError};
use decifra_core::{CTRL_Z, Decoder, End, is_whitespace};
use decifra_fuzz::InputRecipe;
use decifra_fuzz::line::{Event, Line, Port};
use decifra_tests::{Cuts, Format, SMALL_VM, by_slices, poll_briefly, reference, with_decoder};
use embedded_io::ErrorKind;

#[derive(Arbitrary, Debug)]
struct Input {
    format: u8,
    has_tiny_buffers: bool,
    until_ctrl_z: bool,
    flush_per_job: bool,
    jobs: Vec<Job>,
    events: Vec<Event>,
}

#[derive(Arbitrary, Debug)]
struct Job {
    text: Text,
    extra_ctrl_zs: u8,
    /// A byte in front of the text, for `read_byte`.
    has_letter: bool,
    ends_in_empty_read: bool,
    /// Whether a failure is answered with `next_job`, or with the same call again.
    is_abandoned_on_failure: bool,
    is_async: bool,
    is_duplex: bool,
}

#[derive(Arbitrary, Debug)]
enum Text {
    Bytes(Vec<u8>),
    Recipe(InputRecipe),
}

const LETTER: u8 = b'!';
/// An async call that is still waiting after this many polls is cancelled.
const POLLS: u8 = 2;

/// A job on the line. Its text starts at `start`.
struct Sent<'a> {
    job: &'a Job,
    text: Vec<u8>,
    start: usize,
}

impl Job {
    /// Puts the job on the line, unless it is empty.
    fn send(&self, format: Format, line: &mut Line) -> Option<Sent<'_>> {
        let mut text = match &self.text {
            Text::Bytes(bytes) => bytes.clone(),
            Text::Recipe(recipe) => recipe.text(format, 1),
        };
        text.retain(|&byte| byte != CTRL_Z);
        text.first()?;
        line.input.extend((0..self.extra_ctrl_zs % 3).map(|_| Some(CTRL_Z)));
        line.input.extend(self.has_letter.then_some(Some(LETTER)));
        let start = line.input.len();
        line.input.extend(text.iter().copied().map(Some));
        line.input.push((!self.ends_in_empty_read || line.has_empty_packets).then_some(CTRL_Z));
        Some(Sent { job: self, text, start })
    }
}

struct Server<'a> {
    driver: Driver<'a>,
    decoder: &'a mut dyn Decoder,
    line: &'a RefCell<Line>,
}

/// Each of these makes one call of the driver, and returns `None` if that was cancelled.
impl Server<'_> {
    fn next_job(&mut self, job: &Job) -> Option<Result<(), ErrorKind>> {
        let port = &mut Port(self.line);
        let Self { driver, decoder, .. } = self;
        match job.is_async {
            true => poll_briefly(POLLS, driver.next_job_async(*decoder, port)),
            false => Some(driver.next_job(*decoder, port)),
        }
    }

    fn read_byte(&mut self, job: &Job) -> Option<Result<Option<u8>, ErrorKind>> {
        let port = &mut Port(self.line);
        match job.is_async {
            true => poll_briefly(POLLS, self.driver.read_byte_async(port)),
            false => Some(self.driver.read_byte(port)),
        }
    }

    fn run(&mut self, job: &Job) -> Option<Result<End, RunError<ErrorKind, ErrorKind>>> {
        let (reader, writer) = (&mut Port(self.line), &mut Port(self.line));
        let Self { driver, decoder, .. } = self;
        match (job.is_async, job.is_duplex) {
            (true, true) => poll_briefly(POLLS, driver.run_duplex_async(*decoder, reader)),
            (true, false) => poll_briefly(POLLS, driver.run_async(*decoder, reader, writer)),
            (false, true) => Some(driver.run_duplex(*decoder, reader)),
            (false, false) => Some(driver.run(*decoder, reader, writer)),
        }
    }
}

impl Server<'_> {
    fn finish_job(&mut self, job: &Job) {
        self.line.borrow_mut().is_unflushed = false;
        while self.next_job(job) != Some(Ok(())) {}
    }

    /// Returns the name of the job's ending, or `None` if it was abandoned.
    fn run_to_the_end(&mut self, &Sent { job, start, .. }: &Sent<'_>) -> Option<String> {
        loop {
            match self.run(job) {
                Some(Ok(end)) => return Some(format!("{end:?}")),
                Some(Err(RunError::Fault(error))) => return Some(format!("{:?}", error.kind())),
                Some(Err(RunError::Read(ErrorKind::Other) | RunError::Write(ErrorKind::Other)))
                    if job.is_abandoned_on_failure =>
                {
                    if self.line.borrow().read >= start {
                        return None;
                    }
                    // Only a Ctrl-Z that is too many comes next, so the job itself must survive.
                    self.finish_job(job);
                }
                Some(Err(error)) => assert_ne!(error, RunError::WriteZero),
                None => {}
            }
        }
    }

    fn serve(&mut self, sent: &Sent<'_>, format: Format) {
        let Sent { job, text, .. } = sent;
        let used = by_slices(self.decoder, text, &Cuts::whole()).1.read;
        self.finish_job(job);
        if job.has_letter {
            let letter = std::iter::repeat_with(|| self.read_byte(job)?.ok()).flatten().next();
            assert_eq!(letter, Some(Some(LETTER)));
        }
        let ending = self.run_to_the_end(sent);
        let was_unflushed = self.line.borrow().is_unflushed;
        self.finish_job(job);

        let expected = reference(format, text);
        let written = mem::take(&mut self.line.borrow_mut().written);
        let Some(ending) = ending else { return assert!(expected.output.starts_with(&written)) };
        assert_eq!((written, ending, was_unflushed), (expected.output, expected.ending, false));
        let discarded = text[used..].iter().filter(|&&byte| !is_whitespace(byte)).count();
        assert_eq!(self.driver.discarded(), discarded);
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let format =
        [SMALL_VM, Format::Plang, Format::Cube, Format::Auto][usize::from(input.format % 4)];
    let mut line = Line {
        events: input.events.into(),
        has_empty_packets: input.until_ctrl_z,
        may_read_unflushed: input.flush_per_job,
        ..Line::default()
    };
    let jobs: Vec<_> =
        input.jobs.iter().take(8).flat_map(|job| job.send(format, &mut line)).collect();
    let line = &RefCell::new(line);
    with_decoder(format, |decoder| {
        let (mut tiny, mut usual) = (([0; 1], [0; 1]), ([0; 100], [0; 70]));
        let mut driver = match input.has_tiny_buffers {
            true => Driver::new(&mut tiny.0, &mut tiny.1),
            false => Driver::new(&mut usual.0, &mut usual.1),
        };
        if input.until_ctrl_z {
            driver = driver.until_ctrl_z();
        }
        if input.flush_per_job {
            driver = driver.flush_per_job();
        }
        let mut server = Server { driver, decoder, line };
        jobs.iter().for_each(|sent| server.serve(sent, format));
    });
});
