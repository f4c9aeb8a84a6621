//! Runs someone's program as a judge does: on files, and within limits of time and memory.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::diagnosis;
use super::scratch::{self, rewound, size};
use super::system::{self, Group};
use super::usage::{Meter, Usage};
use crate::failure::Failure;

/// How much is kept of the end of standard error.
const STDERR_KEPT: u64 = 4000;
/// Standard error is emptied at this size, so that a flood cannot fill the disk.
const STDERR_MOST: u64 = 64 << 20;
/// The least and the most time between two measurements of a solution that is running.
const PERIOD: (Duration, Duration) = (Duration::from_millis(20), Duration::from_millis(100));

pub struct Solution<'a> {
    command: &'a [OsString],
    pub limits: Usage,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It used little processor time, but did not end.
    Waited,
    OutOfMemory,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl<'a> Solution<'a> {
    pub fn new(command: &'a [OsString], limits: Usage) -> Result<Self, Failure> {
        let solution = Self { command, limits };
        diagnosis::check_script(&command[0]).map_err(|error| solution.trouble(error))?;
        system::prepare(limits.memory).map_err(|error| solution.trouble(error))?;
        Ok(solution)
    }

    /// How long it may do nothing.
    pub fn waiting_limit(&self) -> Duration {
        2 * self.limits.time + Duration::from_secs(1)
    }

    /// Runs it on `input`, and stops it if it prints more than `output_limit` bytes.
    pub fn run(&self, input: &File, output_limit: u64) -> Result<Run, Failure> {
        let (stdout, stderr) = (scratch::file(|_| Ok(()))?, scratch::file(|_| Ok(()))?);
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(rewound(input)?);
        command.stdout(rewound(&stdout)?).stderr(rewound(&stderr)?);
        let group = Group::spawn(&mut command);
        let mut group =
            group.map_err(|error| self.trouble(diagnosis::explain(&self.command[0], error)))?;
        let (measured, stopped) = self.watch(&mut group, &stdout, &stderr, output_limit);
        let (status, totals) = group.finish().map_err(|error| self.trouble(error))?;

        let usage = measured.max(totals);
        // The peak that the system reports may be ours, which must not count against the solution.
        let is_our_peak = totals.memory <= system::inherited_memory();
        let own = if is_our_peak { Usage { memory: measured.memory, ..usage } } else { usage };
        let excess = self.excess(own, size(&stdout) > output_limit);
        let stderr_start = size(&stderr).saturating_sub(STDERR_KEPT);
        Ok(Run {
            ending: excess.or(stopped).unwrap_or(Ending::Exited(status)),
            usage,
            stdout: scratch::read_part(&stdout, 0, output_limit)?,
            stderr: scratch::read_part(&stderr, stderr_start, STDERR_KEPT)?,
        })
    }

    /// Waits until the solution exits or must be stopped. Returns the most that it was seen to use,
    /// and any reason to stop it.
    fn watch(
        &self,
        group: &mut Group,
        stdout: &File,
        stderr: &File,
        output_limit: u64,
    ) -> (Usage, Option<Ending>) {
        let started = Instant::now();
        let (mut meter, mut measured, mut stopped) = (Meter::default(), started, None);
        while stopped.is_none() && group.is_running() {
            // Both waits grow with the run, so short runs end promptly and long ones cost little.
            thread::sleep((started.elapsed() / 8).min(PERIOD.0 / 4));
            if measured.elapsed() >= (started.elapsed() / 4).clamp(PERIOD.0, PERIOD.1) {
                // A much longer gap means that we were suspended ourselves, as by Ctrl-Z.
                meter.measure(|pid| group.contains(pid), measured.elapsed().min(2 * PERIOD.1));
                measured = Instant::now();
            }
            if size(stderr) > STDERR_MOST {
                _ = rewound(stderr).map(|file| file.set_len(0));
            }
            let waited = (meter.waited > self.waiting_limit()).then_some(Ending::Waited);
            stopped = self.excess(meter.usage, size(stdout) > output_limit).or(waited);
        }
        (meter.usage, stopped)
    }

    /// The limit that has been passed, if any.
    fn excess(&self, usage: Usage, is_flooding: bool) -> Option<Ending> {
        match usage {
            _ if is_flooding => Some(Ending::Flooded),
            Usage { memory, .. } if memory > self.limits.memory => Some(Ending::OutOfMemory),
            Usage { time, .. } if time > self.limits.time => Some(Ending::TimedOut),
            _ => None,
        }
    }

    fn trouble(&self, error: io::Error) -> Failure {
        Failure::Trouble(format!("cannot run {}: {error}", self.command[0].display()))
    }
}
