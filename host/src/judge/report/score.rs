//! How a solution did on a test set.

use crate::judge::compare::{Trial, Verdict};
use crate::system::failure::Exit;

/// The verdict of a test that is itself at fault.
pub const NOT_RUN: &str = "not run";

#[derive(Default)]
pub struct Score {
    /// The verdict of each test so far.
    verdicts: Vec<&'static str>,
    first_real_failure: Option<usize>,
    first_other_reading: Option<usize>,
}

impl Score {
    /// There is no trial if the test was not run.
    pub fn add(&mut self, trial: Option<&Trial>) {
        let index = self.verdicts.len();
        match trial {
            Some(trial) if trial.is_real_failure() => {
                _ = self.first_real_failure.get_or_insert(index)
            }
            Some(trial) if !trial.has_passed() => _ = self.first_other_reading.get_or_insert(index),
            Some(_) | None => {}
        }
        self.verdicts.push(trial.map_or(NOT_RUN, |trial| trial.verdict.name()));
    }

    pub fn tried(&self) -> usize {
        self.verdicts.len()
    }

    pub fn count(&self, verdict: &str) -> usize {
        self.verdicts.iter().filter(|&&each| each == verdict).count()
    }

    pub fn passed(&self) -> usize {
        self.count(Verdict::Right.name())
    }

    /// How many tests were right only by another reading, and the name of that.
    pub fn other_reading(&self) -> Option<(usize, &'static str)> {
        let verdict = self.verdicts[self.first_other_reading?];
        Some((self.count(verdict), verdict))
    }

    /// The index of the test that decides the verdict. A real fault outranks another reading.
    pub fn first_failure(&self) -> Option<usize> {
        self.first_real_failure.or(self.first_other_reading)
    }

    pub fn verdict(&self) -> &'static str {
        match self.first_failure() {
            Some(index) => self.verdicts[index],
            None if self.count(NOT_RUN) > 0 => NOT_RUN,
            None => Verdict::Right.name(),
        }
    }

    pub fn exit(&self) -> Exit {
        match self.first_failure() {
            _ if self.count(NOT_RUN) > 0 => Exit::Trouble,
            Some(_) => Exit::Fault,
            None => Exit::Success,
        }
    }
}
