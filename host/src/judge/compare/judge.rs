//! Runs a solution on a case until its verdict is certain.

use std::io::Read;
use std::mem;

use decifra_core::Format;

use super::case::{Case, Problem};
use super::difference::compare;
use super::reading::{Reading, WALK_PROBES, ZERO_PROBE};
use super::stderr::Finding;
use super::trial::{Trial, verdict_of};
use super::verdict::Verdict;
use crate::judge::compile::Solution;
use crate::judge::run::{Ending, Run};
use crate::system::{Result, Text, scratch};

/// The most bytes in an input that is also run with sanitizers.
const SMALL_INPUT: u64 = 64 << 10;

/// What becomes of a sanitizer's findings.
#[derive(Clone, Copy, PartialEq)]
pub enum Findings {
    Fail,
    /// The plain build decides, as it does on a judge.
    AreNoted,
}

pub struct Judge<'a> {
    pub problem: Problem,
    pub solution: Solution<'a>,
    pub findings: Findings,
    /// Whether the solution has printed anything in any run.
    pub has_printed: bool,
    /// The other reading that it has shown, if any. From then on it is judged by that.
    pub reading: Option<Reading>,
    /// What it printed for a difference of 0, once it has been asked.
    zero: Option<Vec<u8>>,
    has_started_slowly: bool,
}

impl<'a> Judge<'a> {
    pub fn new(problem: Problem, solution: Solution<'a>, findings: Findings) -> Self {
        let (has_printed, reading, zero, has_started_slowly) = Default::default();
        Self { problem, solution, findings, has_printed, reading, zero, has_started_slowly }
    }

    pub fn try_case(&mut self, case: &Case) -> Result<Trial> {
        let first = self.try_once(case)?;
        self.settle(first)
    }

    /// Confirms a failure, and then sees whether another reading of the statement explains it.
    pub fn settle(&mut self, first: Trial) -> Result<Trial> {
        let trial = self.confirm(first)?;
        let Some(reading) = self.likely_reading(&trial)? else { return Ok(trial) };
        let case = reading.apply(&trial.case)?;
        let theirs = match reading {
            Reading::Space if case.input.size == trial.case.input.size => return Ok(trial),
            Reading::Space => self.try_once(&case).and_then(|first| self.confirm(first))?,
            _ => self.assess(case, trial.run.clone(), trial.finding.clone())?,
        };
        let is_right = theirs.verdict == Verdict::Right;
        if self.reading.is_none() && !(is_right && self.confirms(reading)?) {
            return Ok(trial);
        }
        self.reading = Some(reading);
        let why = "the answer is right by another reading of the statement".into();
        Ok(if is_right { Trial { verdict: reading.verdict(), why, ..trial } } else { theirs })
    }

    /// Time and memory are those of the plain build. Of the other, only a sanitizer's finding counts.
    pub fn try_once(&mut self, case: &Case) -> Result<Trial> {
        let Solution { program, checked, runner, .. } = &self.solution;
        let run = |program| runner.run(program, &case.input, case.output_limit());
        let plain = run(program)?;
        self.has_printed |= plain.stdout.size > 0;
        let finding = match (checked, &plain.ending) {
            (Some(checked), Ending::Finished | Ending::Crashed(_))
                if case.input.size <= SMALL_INPUT =>
            {
                Finding::read(&run(checked)?.stderr)
            }
            // A command may have been built with sanitizers by its user.
            _ => Finding::read(&plain.stderr),
        };
        self.assess(case.clone(), plain, finding)
    }

    fn assess(&self, case: Case, run: Run, finding: Option<Finding>) -> Result<Trial> {
        let comparison =
            compare(self.problem.is_exact, &case.answer, &run.stdout).map_err(scratch::failure)?;
        let (mut verdict, mut why) = verdict_of(&run, comparison, self.solution.program.limits);
        if let Some(finding) = &finding
            && self.findings == Findings::Fail
            && matches!(run.ending, Ending::Finished | Ending::Crashed(_))
        {
            verdict = Verdict::Crash;
            why = format!("the solution crashed (by a sanitizer's finding): {finding}");
        }
        Ok(Trial { verdict, why, case, run, comparison, finding, is_erratic: false })
    }

    /// Runs a case that failed again, until it passes or fails in a way that it already has.
    fn confirm(&mut self, mut trial: Trial) -> Result<Trial> {
        let mut failures: Vec<Trial> = Vec::new();
        while trial.verdict.is_failure() {
            if failures.iter().any(|earlier| earlier.verdict == trial.verdict) {
                return Ok(trial);
            }
            let next = self.try_once(&trial.case)?;
            failures.push(mem::replace(&mut trial, next));
        }
        let is_erratic = !failures.is_empty();
        // The first time-out of all may be the machine's doing. Any other failure is the solution's.
        let time_out = failures.iter().position(|failure| failure.verdict == Verdict::TimeOut);
        if let Some(index) = time_out.filter(|_| !self.has_started_slowly) {
            failures.remove(index);
            self.has_started_slowly = true;
        }
        Ok(Trial { is_erratic, ..failures.into_iter().next().unwrap_or(trial) })
    }

    /// The reading that could explain a failure.
    fn likely_reading(&mut self, trial: &Trial) -> Result<Option<Reading>> {
        Ok(match (self.problem.format, trial.verdict) {
            _ if trial.verdict == Verdict::Right || trial.is_erratic => None,
            // A solution that is out of step with the pairs may also crash, or never end.
            (Format::Plang, _) => Some(Reading::Space),
            (Format::Cube, Verdict::WrongAnswer) => Some(Reading::other_walk(self.problem)),
            (Format::Vm, Verdict::WrongAnswer) => Reading::of_zero(self.zero()?),
            (Format::Vm | Format::Cube, _) => None,
        })
    }

    fn zero(&mut self) -> Result<&[u8]> {
        if self.zero.is_none() {
            let probe = self.try_once(&Case::new(self.problem, Text::of(ZERO_PROBE)?)?)?;
            let printed = probe.run.stdout.reader().and_then(|text| text.bytes().collect());
            self.zero = Some(printed.map_err(scratch::failure)?);
        }
        Ok(self.zero.as_deref().unwrap_or_default())
    }

    /// The other two readings have been probed on the way here.
    fn confirms(&mut self, reading: Reading) -> Result<bool> {
        let Reading::Walk(_) = reading else { return Ok(true) };
        for probe in WALK_PROBES {
            let probe = reading.apply(&Case::new(self.problem, Text::of(probe)?)?)?;
            if self.try_once(&probe)?.verdict == Verdict::Right {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
