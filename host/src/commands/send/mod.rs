//! `decifra send`: has a device on a serial port decode each input, and checks its answer.
//!
//! Each `job` is decoded here first. The `line` then sends it through the `port`, until a `reply`
//! can be trusted.

mod job;
mod line;
mod port;
mod reply;

use std::io::Write;
use std::path::PathBuf;

use decifra_core::{Format, OutcomeKind, cube::Walk};
use job::Job;
use line::Line;
use port::Port;

use super::options::{Files, format_parser};
use crate::system::{Failure, Input, Output, Result, input::FeedError, say};

#[derive(clap::Args)]
pub struct SendOptions {
    /// The serial port, such as /dev/ttyACM0 or COM3
    port: PathBuf,
    #[command(flatten)]
    files: Files,
    /// The line's speed; it has 8 data bits, no parity and 1 stop bit
    #[arg(long, value_name = "N", default_value_t = 115_200, value_parser = clap::value_parser!(u32).range(1..))]
    baud: u32,
    /// The one format that the device serves, if it does not detect the format
    #[arg(long, value_parser = format_parser())]
    format: Option<Format>,
}

pub fn send(options: &SendOptions, walk: Walk) -> Result<()> {
    let trouble = |error| Failure::Trouble(format!("{}: {error}", options.port.display()));
    let mut line = Line::new(Port::open(&options.port, options.baud).map_err(trouble)?);
    for path in options.files.paths() {
        let mut input = Input::open(path)?;
        let job = Job::read(&mut input, options.format, walk);
        let job = job.map_err(|error| Failure::reading(&input.name, error))?;
        let (answer, outcome) = line.exchange(&job).map_err(trouble)?;
        Output::buffered(|output| output.write_all(answer).map_err(Failure::writing))?;
        check(job, answer, outcome, &mut input)?;
    }
    Ok(())
}

/// Succeeds only if the job has no fault, and the device has said what we would.
fn check(job: Job, answer: &[u8], outcome: OutcomeKind, input: &mut Input) -> Result<()> {
    let name = &input.name;
    let shared = job.shared_start(answer);
    if outcome == OutcomeKind::Full && shared == answer {
        return Err(Failure::Trouble(format!(
            "{name} changes more cells than the device's memory holds; give its decoder a larger one"
        )));
    }
    let mut complaints = Vec::new();
    if answer != job.answer {
        let lines = shared.split(|&byte| byte == b'\n');
        let column = lines.clone().next_back().map_or(0, <[u8]>::len) + 1;
        complaints
            .push(format!("its answer is wrong from line {}, column {column}", lines.count()));
    }
    match (outcome, &job.ending) {
        (OutcomeKind::Ok, Err(FeedError::Fault(_))) => complaints.push("it misses a fault".into()),
        (OutcomeKind::Fault, Ok(()) | Err(FeedError::AfterCtrlZ(_))) => {
            complaints.push("it reports a fault where there is none".into());
        }
        _ => {}
    }
    let complaint = format!("the device fails on {name}: {}", complaints.join(", and "));
    match job.ending {
        Ok(()) if complaints.is_empty() => Ok(()),
        Ok(()) => Err(Failure::Fault(complaint)),
        Err(fault) => {
            complaints.first().inspect(|_| say(complaint));
            Err(input.failure(fault))
        }
    }
}
