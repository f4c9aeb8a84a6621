//! How a solution did on a test set.

use crate::judge::compare::Verdict;

/// The verdict of each test so far.
#[derive(Default)]
pub struct Score(pub Vec<Verdict>);

impl Score {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.0.iter().filter(|&&each| each == verdict).count()
    }

    /// How many tests were right only by another reading.
    pub fn other_reading(&self) -> usize {
        self.0.iter().filter(|verdict| verdict.is_other_reading()).count()
    }

    /// The index of the test that decides the verdict. A real fault outranks another reading.
    pub fn deciding_test(&self) -> Option<usize> {
        let first = |is_it: fn(Verdict) -> bool| self.0.iter().copied().position(is_it);
        first(Verdict::is_failure).or(first(Verdict::is_other_reading))
    }

    pub fn verdict(&self) -> Verdict {
        match self.deciding_test() {
            Some(index) => self.0[index],
            None if self.count(Verdict::NotRun) > 0 => Verdict::NotRun,
            None => Verdict::Right,
        }
    }
}
