//! Runs a solution on a set, and finds the reading of the statement under which it does best.
//!
//! One reading holds for all the tests. So a solution that mixes two cannot pass them all, and the
//! order of the tests changes nothing.

use super::score::{Score, TestResult};
use super::set::{Opened, TestSet};
use crate::judge::compare::{Judge, Reading, ReadingRule, Trial, Verdict};
use crate::judge::report::notes;
use crate::system::{Result, progress};

pub struct Scoring<'a> {
    set: &'a TestSet,
    pub stops_at_failure: bool,
    /// After Ctrl-C, it has the tests that were done.
    pub best: Score,
    /// The other readings under which some failure would have been right.
    promising: Vec<Reading>,
}

impl<'a> Scoring<'a> {
    pub fn new(set: &'a TestSet) -> Self {
        Self { set, stops_at_failure: false, best: Score::default(), promising: Vec::new() }
    }

    /// Afterwards the `judge` goes by the best reading too.
    pub fn run(&mut self, judge: &mut Judge) -> Result<()> {
        let mut own = Score::default();
        let ran = self.fill(&mut own, judge);
        self.best = own;
        ran?;
        // A reading that explains no failure cannot raise the score, so it costs no second pass.
        for reading in self.promising.clone() {
            let mut other = Score { reading: Some(reading), ..Score::default() };
            self.fill(&mut other, judge)?;
            if other.passed() > self.best.passed() {
                self.best = other;
            }
        }
        if self.promising.is_empty() {
            // A fault may have hidden another reading on every test, which shrinking can uncover.
            judge.follow(ReadingRule::Open);
        } else {
            judge.follow(ReadingRule::Fixed(self.best.reading));
        }
        Ok(())
    }

    /// Runs no test, since the solution has failed this `trial` in a way that would take too long.
    pub fn stop_at(&mut self, name: &str, trial: &Trial, judge: &Judge) {
        self.best.total = self.set.tests().len();
        self.best.results.push(result_of(name, trial, judge));
        self.best.first_failure = Some(trial.clone());
    }

    /// Runs the tests under the reading of the `score`.
    fn fill(&mut self, score: &mut Score, judge: &mut Judge) -> Result<()> {
        let tests = self.set.tests();
        judge.follow(ReadingRule::Fixed(score.reading));
        score.total = tests.len();
        let mut failures = 0;
        for (number, test) in (1..).zip(tests) {
            progress::show(format_args!("test {number} of {}, {failures} failed", tests.len()));
            let trial = match self.set.open(test)? {
                Opened::Sound(case) => judge.try_case(case)?,
                Opened::Faulty(why) => {
                    score.total -= 1;
                    score.results.push(not_run(&test.name, why));
                    continue;
                }
            };
            if score.reading.is_none()
                && let Some(reading) = judge.reading_that_explains(&trial)?
                && !self.promising.contains(&reading)
            {
                self.promising.push(reading);
            }
            let result = result_of(&test.name, &trial, judge);
            let has_failed = result.verdict.is_failure();
            if result.verdict.is_pass() && !score.has_passed_a_real_test {
                score.has_passed_a_real_test = !trial.case.answer.is_blank()?;
            }
            score.results.push(result);
            if has_failed {
                failures += 1;
                score.first_failure.get_or_insert(trial);
                if self.stops_at_failure {
                    break;
                }
            }
        }
        Ok(())
    }
}

fn not_run(name: &str, why: &str) -> TestResult {
    TestResult {
        name: name.into(),
        verdict: Verdict::NotRun,
        why: Some(why.into()),
        usage: None,
        notes: Vec::new(),
    }
}

fn result_of(name: &str, trial: &Trial, judge: &Judge) -> TestResult {
    // A right solution may fail on a test that breaks the statement, so that failure does not count.
    if let Some(violation) = &trial.case.violation
        && trial.verdict().is_failure()
    {
        let why =
            format!("the solution fails on {name}, but that breaks the statement at {violation}");
        return not_run(name, &why);
    }
    TestResult {
        name: name.into(),
        verdict: trial.verdict(),
        why: trial.cause.as_ref().map(ToString::to_string),
        usage: Some(trial.run.usage),
        notes: notes(trial, judge),
    }
}
