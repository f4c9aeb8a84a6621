//! Runs a solution once, and stops it at the first limit that it passes.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use super::meter::{Meter, Usage};
use super::scratch::{size, truncate};
use super::system::Family;

/// Standard error is cut back to its start at this size, so that a flood cannot fill the disk.
const STDERR_MOST: u64 = 64 << 20;
const STDERR_START: u64 = 1 << 20;
/// The least and the most time between two measurements of a solution that is running.
const SHORTEST_PERIOD: Duration = Duration::from_millis(20);
const LONGEST_PERIOD: Duration = Duration::from_millis(100);

/// What all runs of a solution have in common.
pub struct Setup {
    pub command: Vec<OsString>,
    pub limits: Usage,
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It used little processor time, but did not end.
    Waited,
    OutOfMemory,
    Flooded,
    Cancelled,
}

impl Setup {
    /// How long it may do nothing.
    pub fn waiting_limit(&self) -> Duration {
        2 * self.limits.time + Duration::from_secs(1)
    }

    /// Returns when the solution and all that it started have ended.
    pub fn run(
        &self,
        output_limit: u64,
        is_cancelled: impl Fn() -> bool,
    ) -> io::Result<(Ending, Usage)> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
        // No judge minds a leak, and AddressSanitizer's report of one would hide the real faults.
        command.env("ASAN_OPTIONS", env::var_os("ASAN_OPTIONS").unwrap_or("detect_leaks=0".into()));
        let mut family = Family::spawn(&mut command)?;

        let started = Instant::now();
        let mut measured = started;
        let mut meter = Meter::default();
        let ending = loop {
            // Both waits grow with the run, so short runs end promptly and long ones cost little.
            thread::sleep((started.elapsed() / 8).min(SHORTEST_PERIOD / 4));
            if let Some(status) = family.status() {
                break Ending::Exited(status);
            }
            if measured.elapsed() >= (started.elapsed() / 4).clamp(SHORTEST_PERIOD, LONGEST_PERIOD)
            {
                // A much longer gap means that we were suspended ourselves.
                meter.measure(&family, measured.elapsed().min(2 * LONGEST_PERIOD));
                measured = Instant::now();
            }
            if size(&self.stderr) > STDERR_MOST {
                _ = truncate(&self.stderr, STDERR_START);
            }
            if is_cancelled() {
                break Ending::Cancelled;
            } else if let Some(excess) = self.excess(meter.usage, output_limit) {
                break excess;
            } else if meter.waited > self.waiting_limit() {
                break Ending::Waited;
            }
        };
        let usage = meter.usage.max(family.finish());
        Ok((self.excess(usage, output_limit).unwrap_or(ending), usage))
    }

    /// The limit that has been passed, if any.
    fn excess(&self, usage: Usage, output_limit: u64) -> Option<Ending> {
        match usage {
            _ if size(&self.stdout) > output_limit => Some(Ending::Flooded),
            Usage { memory, .. } if memory > self.limits.memory => Some(Ending::OutOfMemory),
            Usage { time, .. } if time > self.limits.time => Some(Ending::TimedOut),
            _ => None,
        }
    }
}
