//! The report of a search that found nothing.

use std::io::{self, Write};

use crate::judge::compare::{Judge, Trial};
use crate::judge::report::{Digest, notes};
use crate::judge::run::Usage;

/// The extremes of the runs that passed. Each string names the input of one.
#[derive(Default)]
pub struct Passes {
    runs: u32,
    most: Usage,
    slowest: String,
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
        self.notes.add(notes(trial, judge), source);
    }

    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let runs = self.runs;
        let seconds = self.most.time.as_secs_f64();
        writeln!(output, "no fault found in {runs} run{}", if runs == 1 { "" } else { "s" })?;
        writeln!(output, "most processor time: {seconds:.2} s, on {}", self.slowest)?;
        writeln!(output, "most memory: {:.1} MiB, on {}", self.most.mib(), self.largest)?;
        let mut notes = self.notes.lines().chain(self.omission.clone());
        notes.try_for_each(|note| writeln!(output, "note: {note}"))
    }
}
