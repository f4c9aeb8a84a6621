//! Holds the server and the driver to the reference, on a line with any scripts.

use std::cell::RefCell;

use crc32fast::hash as crc;
use decifra_core::io::{Driver, RunError, SerialServer};
use decifra_core::{CTRL_Z, Outcome};

use crate::port::{Call, Port, Wire};
use crate::{Format, reference, with_decoder};

/// The reply to a `job` that has this `answer` and `outcome`.
pub fn reply(job: &[u8], answer: &[u8], outcome: &str) -> Vec<u8> {
    [answer, format!("\x1a{outcome} {:08x} {:08x}\n", crc(job), crc(answer)).as_bytes()].concat()
}

/// The word in a reply for an ending of the reference.
pub fn outcome_of(ending: &str) -> &'static str {
    match ending {
        "Done" => "ok",
        "MemoryFull" => "full",
        _ => "fault",
    }
}

/// Splits what a server wrote into replies, each with the line after its Ctrl-Z.
pub fn replies(mut written: &[u8]) -> Vec<&[u8]> {
    let mut replies = Vec::new();
    while let Some(end) = written.iter().position(|&byte| byte == CTRL_Z)
        && let Some(line) = written[end..].iter().position(|&byte| byte == b'\n')
    {
        replies.extend(written.split_off(..=end + line));
    }
    replies
}

/// The answer and the outcome in `received`, if a sender of `job` would trust it.
pub fn verified<'a>(job: &[u8], received: &'a [u8]) -> Option<(&'a [u8], &'static str)> {
    let answer = received.split(|&byte| byte == CTRL_Z).next()?;
    let mut outcomes = ["ok", "fault", "full", "lost"].into_iter();
    Some((answer, outcomes.find(|outcome| reply(job, answer, outcome) == received)?))
}

/// Serves all of a line's jobs in that `way`, checks each reply, and returns the line.
pub fn check_server(format: Format, line: Wire, way: u8) -> Wire {
    let may_repeat = line.writes.iter().any(|call| matches!(call, Call::FailsAfter(_)));
    let (input, line) = (line.input.clone(), RefCell::new(line));
    let jobs =
        input.split_inclusive(|&byte| byte == CTRL_Z).flat_map(|it| it.strip_suffix(&[CTRL_Z]));
    with_decoder(format, |decoder| {
        let server = &mut SerialServer::new(decoder);
        let (mut start, mut sent) = (0, 0);
        for (earlier, job) in jobs.enumerate() {
            let outcome = std::iter::repeat_with(|| Port(&line).serve(way, server)?.ok());
            let outcome = outcome.flatten().next().unwrap();
            let Wire { written, losses, flushes, .. } = &*line.borrow();
            assert_eq!(flushes[earlier..], [written.len()], "it flushes once, at the end");

            let loss = losses.iter().find(|&at| (start..=start + job.len()).contains(at));
            let expected = reference(format, job);
            let (found, place) = match outcome {
                Outcome::Ok => ("ok", None),
                Outcome::Fault(error) => ("fault", Some(error.place())),
                Outcome::Full(error) => ("full", Some(error.place())),
                Outcome::Lost => ("lost", None),
            };
            assert_eq!(found, if loss.is_some() { "lost" } else { outcome_of(&expected.ending) });
            assert!(place.is_none_or(|place| (place.line, place.column) == expected.place));

            let received = &written[sent..];
            let received = if may_repeat { replies(received) } else { vec![received] };
            for verified in received.into_iter().map(|reply| verified(job, reply)) {
                let Some((answer, said)) = verified else {
                    assert!(may_repeat, "{}", written[sent..].escape_ascii());
                    continue;
                };
                let before_loss = loss.map(|at| reference(format, &input[start..*at]).output);
                let is_right =
                    before_loss.map_or(answer == expected.output, |it| it.starts_with(answer));
                assert!(is_right && said == found, "{}", written[sent..].escape_ascii());
            }
            (start, sent) = (start + job.len() + 1, written.len());
        }
    });
    line.into_inner()
}

/// Drives a line's input in that `way`, whatever fails, and checks the result.
pub fn check_driver<const BUFFER: usize>(format: Format, mut line: Wire, way: u8) {
    // For a driver an empty read is the end, and it has no CRC to show that bytes were repeated.
    line.reads.retain(|call| *call != Call::Moves(0));
    line.writes.retain(|call| !matches!(call, Call::FailsAfter(_)));
    line.reads.extend(vec![Call::Moves(BUFFER); line.input.len() + 1]);
    let (expected, line) = (reference(format, &line.input), RefCell::new(line));
    let (mut input, mut output) = ([0; BUFFER], [0; BUFFER]);
    let driver = &mut Driver::new(&mut input, &mut output);
    let ending = with_decoder(format, |decoder| {
        decoder.reset();
        loop {
            match Port(&line).run(way, driver, decoder) {
                Some(Ok(())) => return Some("Done".into()),
                Some(Err(RunError::Fault(error))) => return Some(format!("{:?}", error.kind())),
                Some(Err(RunError::Lost)) => return None,
                Some(Err(_)) | None => {}
            }
        }
    });
    let Wire { written, losses, flushes, has_read_unflushed, .. } = line.into_inner();
    assert!(!has_read_unflushed && *flushes.last().unwrap_or(&0) == written.len());
    if losses.is_empty() {
        assert_eq!((written, ending), (expected.output, Some(expected.ending)));
    } else {
        assert!(ending.is_none() && expected.output.starts_with(&written));
    }
}
