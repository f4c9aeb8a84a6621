//! The report of a search that found nothing.

use std::io::{self, Write};

use crate::judge::compare::{Judge, Trial};
use crate::judge::report::{Digest, notes};
use crate::judge::run::Usage;
use crate::system::wording::counted;

/// The extremes of the runs that passed.
#[derive(Default)]
pub struct Passes {
    runs: u64,
    most: Usage,
    /// The input of the run that took the most time.
    slowest: String,
    /// The input of the run that took the most memory.
    largest: String,
    notes: Digest,
    /// What the search left out.
    pub omission: Option<String>,
}

impl Passes {
    pub fn add(&mut self, trial: &Trial, source: &str, judge: &Judge) {
        let usage = trial.run.usage;
        self.runs += 1;
        if usage.time >= self.most.time {
            self.slowest = source.into();
        }
        if usage.memory >= self.most.memory {
            self.largest = source.into();
        }
        self.most = self.most.max(usage);
        for note in notes(trial, judge) {
            self.notes.add(&note, source);
        }
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let seconds = self.most.time.as_secs_f64();
        writeln!(output, "no fault found in {}", counted(self.runs, "run"))?;
        writeln!(output, "most processor time: {seconds:.2} s, on {}", self.slowest)?;
        writeln!(output, "most memory: {:.1} MiB, on {}", self.most.mib(), self.largest)?;
        for note in self.notes.lines().chain(self.omission.clone()) {
            writeln!(output, "note: {note}")?;
        }
        Ok(())
    }
}
