//! Runs a solution on a case until its verdict is certain.

use super::case::{Case, Problem};
use super::difference::compare;
use super::reading::Reading;
use super::stderr::Finding;
use super::trial::{Cause, Trial};
use super::verdict::Verdict;
use crate::judge::compile::Solution;
use crate::judge::run::Run;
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

/// By which reading of the statement every case is judged.
#[derive(Clone, Copy, PartialEq)]
pub enum ReadingRule {
    /// It is decifra's own, until the solution shows that it follows another.
    Open,
    /// It is this other reading, or with `None` decifra's own, whatever the solution shows.
    Fixed(Option<Reading>),
}

pub struct Judge<'a> {
    pub problem: Problem,
    pub solution: Solution<'a>,
    pub findings: Findings,
    /// Whether the solution has printed anything in any run.
    has_printed: bool,
    reading_rule: ReadingRule,
    has_started_slowly: bool,
}

impl<'a> Judge<'a> {
    pub fn new(problem: Problem, solution: Solution<'a>, findings: Findings) -> Self {
        Self {
            problem,
            solution,
            findings,
            has_printed: false,
            reading_rule: ReadingRule::Open,
            has_started_slowly: false,
        }
    }

    pub fn follow(&mut self, rule: ReadingRule) {
        self.reading_rule = rule;
    }

    /// The reading that is followed, if that is not decifra's own.
    pub fn reading(&self) -> Option<Reading> {
        match self.reading_rule {
            ReadingRule::Open => None,
            ReadingRule::Fixed(reading) => reading,
        }
    }

    pub fn has_printed(&self) -> bool {
        self.has_printed
    }

    pub fn try_case(&mut self, case: &Case) -> Result<Trial> {
        let first = self.try_once(case)?;
        self.settle(first)
    }

    /// Confirms a failure, and gives the verdict of the reading that the solution is judged by.
    pub fn settle(&mut self, first: Trial) -> Result<Trial> {
        let trial = self.confirm(first)?;
        if self.reading_rule == ReadingRule::Open
            && let Some(reading) = self.reading_that_explains(&trial)?
            && self.passes_a_probe(reading)?
        {
            self.follow(ReadingRule::Fixed(Some(reading)));
        }
        let Some(reading) = self.reading() else { return Ok(trial) };
        let by_reading = self.retry_by(reading, &trial)?;
        if by_reading.verdict().is_failure() {
            Ok(by_reading)
        } else if trial.verdict().is_failure() {
            Ok(Trial { cause: Some(Cause::OtherReading(reading)), ..trial })
        } else {
            Ok(trial)
        }
    }

    /// Time and memory are those of the plain build. Of the other, only a sanitizer's finding counts.
    pub fn try_once(&mut self, case: &Case) -> Result<Trial> {
        let run = |program| self.solution.run(program, &case.input, case.output_limit());
        let plain = run(&self.solution.program)?;
        self.has_printed |= plain.stdout.size > 0;
        let finding = match &self.solution.sanitized {
            Some(sanitized) if plain.ending.is_its_own() && case.input.size <= SMALL_INPUT => {
                Finding::read(&run(sanitized)?.stderr)
            }
            // A command may have been built with sanitizers by its user.
            _ => Finding::read(&plain.stderr),
        };
        self.assess(case.clone(), plain, finding)
    }

    fn assess(&self, case: Case, run: Run, finding: Option<Finding>) -> Result<Trial> {
        let comparison =
            compare(self.problem.is_exact, &case.answer, &run.stdout).map_err(scratch::failure)?;
        let cause = match &finding {
            Some(finding) if self.findings == Findings::Fail && run.ending.is_its_own() => {
                Some(Cause::Sanitizer(finding.clone()))
            }
            _ => Cause::of(&run, comparison, self.solution.program.limits),
        };
        Ok(Trial { cause, case, run, comparison, finding, is_erratic: false })
    }

    /// Runs a case that failed again, until it passes or fails in a way that it already has.
    fn confirm(&mut self, first: Trial) -> Result<Trial> {
        let mut failures: Vec<Trial> = Vec::new();
        let mut latest = first;
        while latest.verdict().is_failure() {
            if failures.iter().any(|earlier| earlier.verdict() == latest.verdict()) {
                return Ok(latest);
            }
            let next = self.try_once(&latest.case)?;
            failures.push(latest);
            latest = next;
        }
        let is_erratic = !failures.is_empty();
        // The first time-out of all may be the machine's doing. Any other failure is the solution's.
        if !self.has_started_slowly
            && let Some(index) = failures.iter().position(|it| it.verdict() == Verdict::TimeOut)
        {
            failures.remove(index);
            self.has_started_slowly = true;
        }
        let deciding = failures.into_iter().next().unwrap_or(latest);
        Ok(Trial { is_erratic, ..deciding })
    }

    /// The other reading under which a failed trial would have been right, if there is one.
    pub fn reading_that_explains(&mut self, trial: &Trial) -> Result<Option<Reading>> {
        for reading in trial.readings_worth_trying(self.problem)? {
            if self.retry_by(reading, trial)?.verdict() == Verdict::Right {
                return Ok(Some(reading));
            }
        }
        Ok(None)
    }

    /// The same trial on a judge that has this `reading`. It is run again only if the input differs.
    fn retry_by(&mut self, reading: Reading, trial: &Trial) -> Result<Trial> {
        let case = reading.apply(&trial.case)?;
        if reading.changes_input(&trial.case.input)? {
            let first = self.try_once(&case)?;
            return self.confirm(first);
        }
        let by_reading = self.assess(case, trial.run.clone(), trial.finding.clone())?;
        Ok(Trial { is_erratic: trial.is_erratic, ..by_reading })
    }

    /// A real bug can look like another reading by chance, but seldom on that reading's probe too.
    fn passes_a_probe(&mut self, reading: Reading) -> Result<bool> {
        for probe in reading.probes() {
            let case = Case::new(self.problem, Text::of(probe.as_bytes())?)?;
            if self.try_once(&reading.apply(&case)?)?.verdict() == Verdict::Right {
                return Ok(true);
            }
        }
        Ok(reading.probes().is_empty())
    }
}
