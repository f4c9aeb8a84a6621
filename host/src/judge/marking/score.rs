//! How a solution did on a test set, under one reading of the statement.

use crate::judge::compare::{Reading, Trial, Verdict};
use crate::judge::report::Note;
use crate::judge::run::Usage;

#[derive(Default)]
pub struct Score {
    /// There is none for decifra's own reading.
    pub reading: Option<Reading>,
    /// The result of each test that was tried.
    pub results: Vec<TestResult>,
    /// How many tests the set has, but for those that were found to be faulty.
    pub total: usize,
    /// Whether it has passed a test whose answer is not blank.
    pub has_passed_a_real_test: bool,
    /// Only this trial is kept, since each holds files open.
    pub first_failure: Option<Trial>,
}

pub struct TestResult {
    pub name: String,
    pub verdict: Verdict,
    /// There is none if the solution was right.
    pub why: Option<String>,
    /// There is none if the verdict is `NotRun`.
    pub usage: Option<Usage>,
    pub notes: Vec<Note>,
}

impl Score {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.results.iter().filter(|result| result.verdict == verdict).count()
    }

    /// How many tests were right only by another reading.
    pub fn other_reading(&self) -> usize {
        self.results.iter().filter(|result| result.verdict.is_other_reading()).count()
    }

    /// How many tests count towards a mark.
    pub fn passed(&self) -> usize {
        self.results.iter().filter(|result| result.verdict.is_pass()).count()
    }

    /// The test that decides the verdict. A real fault outranks another reading.
    pub fn deciding_test(&self) -> Option<&TestResult> {
        let first_failure = self.results.iter().find(|result| result.verdict.is_failure());
        first_failure.or_else(|| self.results.iter().find(|it| it.verdict.is_other_reading()))
    }

    pub fn verdict(&self) -> Verdict {
        match self.deciding_test() {
            Some(result) => result.verdict,
            None if self.count(Verdict::NotRun) > 0 => Verdict::NotRun,
            None => Verdict::Right,
        }
    }
}
