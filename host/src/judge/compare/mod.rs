//! Gives a run of a solution its verdict.

mod case;
mod compare;
mod reading;
mod stderr;
mod verdict;

use std::cell::Cell;
use std::fs::File;
use std::rc::Rc;

pub use case::{Case, breach_of, clean_copy};
use compare::compare;
pub use compare::{Comparison, Spot, stored_difference};
use decifra_core::{Format, cube::Walk};
pub use reading::Reading;
use reading::{WALK_PROBES, ZERO_PROBE};
use stderr::has_finding;
pub use stderr::telling_line;
pub use verdict::Verdict;

use super::build::solution::Solution;
use super::run::{Ending, Program, Run, Runner};
use crate::system::failure::Failure;
use crate::system::scratch::{self, size};

/// The most bytes in an input that is also run with sanitizers.
const SMALL_INPUT: u64 = 64 << 10;

/// One case, and what a solution made of it.
pub struct Trial {
    pub verdict: Verdict,
    pub case: Rc<Case>,
    pub run: Run,
    pub comparison: Comparison,
    /// Whether the solution has both passed and failed on this case.
    pub is_erratic: bool,
}

impl Trial {
    pub fn has_passed(&self) -> bool {
        matches!(self.verdict, Verdict::Right)
    }

    /// Returns true if it failed, and not only by another reading of the statement.
    pub fn is_real_failure(&self) -> bool {
        !matches!(self.verdict, Verdict::Right | Verdict::Other(_))
    }

    pub fn fails_as(&self, other: &Self) -> bool {
        self.verdict.name() == other.verdict.name()
    }
}

/// What decides the right answer.
#[derive(Clone, Copy)]
pub struct Problem {
    pub format: Format,
    pub walk: Walk,
    pub is_exact: bool,
}

impl Problem {
    pub fn other_walk(self) -> Reading {
        Reading::Walk(if self.walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag })
    }
}

pub struct Judge {
    pub problem: Problem,
    pub solution: Solution,
    runner: Rc<Runner>,
    /// Whether the solution has printed anything in any run.
    pub has_printed: Cell<bool>,
    /// The other reading that it has shown, if any. From then on it is judged by that.
    pub reading: Cell<Option<Reading>>,
    /// The result of the probe for a difference of 0, once that has been run.
    zero: Cell<Option<Option<Reading>>>,
    has_started_slowly: Cell<bool>,
}

impl Judge {
    pub fn new(problem: Problem, solution: Solution, runner: Rc<Runner>) -> Self {
        Self {
            problem,
            solution,
            runner,
            has_printed: false.into(),
            reading: None.into(),
            zero: None.into(),
            has_started_slowly: false.into(),
        }
    }

    /// The case for an `input` that is known to follow the statement.
    pub fn case(&self, input: File) -> Result<Rc<Case>, Failure> {
        Case::new(self.problem, input)
    }

    pub fn try_once(&self, case: &Rc<Case>) -> Result<Trial, Failure> {
        let trial = self.try_as_it_is(case)?;
        let Some(reading) = self.likely_reading(&trial)? else { return Ok(trial) };
        let theirs = Rc::new(reading.apply(case)?);
        let theirs = match reading {
            Reading::Space if size(&theirs.input) == size(&case.input) => return Ok(trial),
            Reading::Space => self.try_as_it_is(&theirs)?,
            Reading::Zero(_) | Reading::Walk(_) => self.assess(theirs, trial.run.try_clone()?)?,
        };
        if self.reading.get().is_none() && !(theirs.has_passed() && self.confirms(reading)?) {
            return Ok(trial);
        }
        self.reading.set(Some(reading));
        Ok(if theirs.has_passed() {
            Trial { verdict: Verdict::Other(reading), ..trial }
        } else {
            theirs
        })
    }

    /// Runs a case that failed again, until it passes or fails in a way that it already has.
    pub fn confirm(&self, mut trial: Trial) -> Result<Trial, Failure> {
        let mut failures = Vec::new();
        while trial.is_real_failure() {
            if failures.iter().any(|earlier| trial.fails_as(earlier)) {
                return Ok(trial);
            }
            let next = self.try_once(&trial.case)?;
            failures.push(trial);
            trial = next;
        }
        let is_erratic = !failures.is_empty();
        // The first time-out of all may be the machine's doing. Any other failure is the solution's.
        let is_own = |failure: &Trial| {
            !failure.run.ending.is_time_out() || self.has_started_slowly.replace(true)
        };
        Ok(Trial { is_erratic, ..failures.into_iter().find(is_own).unwrap_or(trial) })
    }

    pub fn try_and_confirm(&self, case: &Rc<Case>) -> Result<Trial, Failure> {
        self.confirm(self.try_once(case)?)
    }

    /// Time and memory are those of the plain build. Of the other, only a sanitizer's finding counts.
    fn try_as_it_is(&self, case: &Rc<Case>) -> Result<Trial, Failure> {
        let run = |program: &Program| self.runner.run(program, &case.input, case.output_limit());
        let plain = run(&self.solution.program)?;
        self.has_printed.update(|before| before || size(&plain.stdout) > 0);
        let checked = match (&self.solution.checked, &plain.ending) {
            (Some(checked), Ending::Finished | Ending::Crashed(_))
                if size(&case.input) <= SMALL_INPUT =>
            {
                Some(run(checked)?).filter(|checked| has_finding(&checked.stderr))
            }
            _ => None,
        };
        let usage = plain.usage;
        self.assess(case.clone(), Run { usage, ..checked.unwrap_or(plain) })
    }

    fn assess(&self, case: Rc<Case>, run: Run) -> Result<Trial, Failure> {
        let comparison =
            compare(self.problem.is_exact, &case.answer, &run.stdout).map_err(scratch::failure)?;
        let limits = self.solution.program.limits;
        let crash = |status: &str| Verdict::Crash {
            status: status.into(),
            line: telling_line(&run.stderr),
        };
        let verdict = match (&run.ending, comparison) {
            (Ending::Finished, _) if has_finding(&run.stderr) => crash("by a sanitizer's finding"),
            (Ending::Finished, Comparison::Differs(spot)) => Verdict::WrongAnswer(spot),
            (Ending::Finished, _) => Verdict::Right,
            (Ending::Crashed(status), _) => crash(status),
            (Ending::TimedOut, _) => Verdict::TimeOut(limits.time),
            (Ending::Waited, _) => Verdict::Idle(limits.waiting()),
            (Ending::OutOfMemory, _) => Verdict::OutOfMemory { limit_mib: limits.memory >> 20 },
            (Ending::OutOfStack, _) => Verdict::OutOfStack { used_mib: run.usage.memory >> 20 },
            (Ending::Flooded, _) => Verdict::Flood,
        };
        Ok(Trial { verdict, case, run, comparison, is_erratic: false })
    }

    /// The reading that could explain a failure.
    fn likely_reading(&self, trial: &Trial) -> Result<Option<Reading>, Failure> {
        Ok(match (self.problem.format, &trial.verdict) {
            (_, Verdict::Right) => None,
            // A solution that is out of step with the pairs may also crash, or never end.
            (Format::Plang, _) => Some(Reading::Space),
            (Format::Cube, Verdict::WrongAnswer(_)) => Some(self.problem.other_walk()),
            (Format::Vm, Verdict::WrongAnswer(_)) => self.zero()?,
            (Format::Vm | Format::Cube, _) => None,
        })
    }

    /// What the solution prints for a difference of 0, if that is not `A`. It is asked only once.
    fn zero(&self) -> Result<Option<Reading>, Failure> {
        if self.zero.get().is_none() {
            let probe = self.try_as_it_is(&self.case(scratch::with_text(ZERO_PROBE)?)?)?;
            self.zero.set(Some(Reading::of_zero(&scratch::read(&probe.run.stdout, 99)?)));
        }
        Ok(self.zero.get().flatten())
    }

    /// The other two readings have been probed on the way here.
    fn confirms(&self, reading: Reading) -> Result<bool, Failure> {
        let Reading::Walk(_) = reading else { return Ok(true) };
        for probe in WALK_PROBES {
            let probe = reading.apply(&*self.case(scratch::with_text(probe)?)?)?;
            if self.try_as_it_is(&Rc::new(probe))?.has_passed() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
