//! Runs a solution once, and stops it at the first limit that it passes.

use std::fs::File;
use std::io::{self, Seek};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::confine::confined;
use super::family::{Family, is_bad_access, is_stack_overflow};
use super::meter::Meter;
use super::program::Program;
use super::summary::{Abort, Ending, Summary, Usage};
use crate::system::scratch::{size, truncate};

/// Standard error is cut back to its start at this size, so that a flood cannot fill the disk.
const STDERR_MOST: u64 = 64 << 20;
const STDERR_START: u64 = 1 << 20;
/// The least and the most time between two measurements of a solution that is running.
const SHORTEST_PERIOD: Duration = Duration::from_millis(20);
const LONGEST_PERIOD: Duration = Duration::from_millis(100);
/// A stack that is no larger than the usual limit is never blamed.
const USUAL_STACK: u64 = 8 << 20;

/// The standard streams of every run.
pub struct Streams {
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
}

impl Streams {
    pub fn rewind(&self) -> io::Result<()> {
        truncate(&self.stdout, 0)?;
        truncate(&self.stderr, 0)?;
        (&self.stdin).rewind()
    }
}

/// All that one run needs.
pub struct Setup<'a> {
    pub program: &'a Program,
    pub streams: &'a Streams,
    /// The most bytes that it may print.
    pub output_limit: u64,
}

impl Setup<'_> {
    /// Returns when the solution and all that it started have ended.
    pub fn run(&self, is_cancelled: impl Fn() -> bool) -> Result<Summary, Abort> {
        let Streams { stdin, stdout, stderr } = self.streams;
        let mut command = self.program.prepare();
        command.stdin(stdin.try_clone()?);
        command.stdout(stdout.try_clone()?);
        command.stderr(stderr.try_clone()?);
        let spawn = || Family::spawn(command);
        let mut family = match &self.program.isolation {
            Some(isolation) => confined(&isolation.writable, [stdout, stderr], spawn)?,
            None => spawn()?,
        };

        let started = Instant::now();
        let mut measured = started;
        let mut meter = Meter::default();
        let status = loop {
            // Both waits grow with the run, so short runs end promptly and long ones cost little.
            family.pause((started.elapsed() / 8).min(SHORTEST_PERIOD / 4));
            if let Some(status) = family.status() {
                break Some(status);
            }
            let period = (started.elapsed() / 4).clamp(SHORTEST_PERIOD, LONGEST_PERIOD);
            if measured.elapsed() >= period {
                // A much longer gap means that we were suspended ourselves.
                meter.measure(&family, measured.elapsed().min(2 * LONGEST_PERIOD));
                measured = Instant::now();
            }
            if size(stderr) > STDERR_MOST {
                _ = truncate(stderr, STDERR_START);
            }
            if is_cancelled() {
                family.finish();
                return Err(Abort::Cancelled);
            }
            if self.must_stop(&meter) {
                break None;
            }
        };
        let usage = meter.usage.max(family.finish());
        Ok(Summary {
            ending: self.ending(status, meter.usage, usage),
            usage,
            is_bad_access: status.is_some_and(is_bad_access),
        })
    }

    fn must_stop(&self, meter: &Meter) -> bool {
        let Usage { time, memory, stack } = meter.usage;
        let limits = self.program.limits;
        // A stack is left to reach its end, since only that shows it to be the cause.
        let other_memory = if stack > USUAL_STACK { memory.saturating_sub(stack) } else { memory };
        size(&self.streams.stdout) > self.output_limit
            || other_memory > limits.memory + limits.slack()
            || time > limits.time
            || meter.waited > limits.waiting()
    }

    /// A solution has a `status` if it ended by itself. `seen` is the most that it was seen to use,
    /// and `total` includes what the system counted.
    fn ending(&self, status: Option<ExitStatus>, seen: Usage, total: Usage) -> Ending {
        let limits = self.program.limits;
        let is_at_memory_limit = total.memory.abs_diff(limits.memory) < limits.slack();
        let is_over_memory_limit = total.memory > limits.memory;
        let is_mostly_stack = seen.stack > USUAL_STACK.max(seen.memory / 2);
        let died_at_end_of_stack =
            status.is_some_and(|status| is_stack_overflow(status, is_at_memory_limit));
        if size(&self.streams.stdout) > self.output_limit {
            Ending::Flooded
        } else if died_at_end_of_stack || (is_over_memory_limit && is_mostly_stack) {
            Ending::OutOfStack
        } else if is_over_memory_limit {
            Ending::OutOfMemory
        } else if total.time > limits.time {
            Ending::TimedOut
        } else {
            match status {
                None => Ending::Waited,
                Some(status) if status.success() => Ending::Finished,
                Some(status) => Ending::Crashed(status.to_string()),
            }
        }
    }
}
