//! Gives a run of a solution its verdict.

mod assumptions;
mod case;
mod compare;
mod stderr;
mod verdict;

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::rc::Rc;

use assumptions::{Suspect, Zero};
pub use case::{Case, breach_of};
use compare::compare;
pub use compare::{Comparison, Spot, stored_difference};
use decifra_core::cube::Walk;
pub use stderr::telling_line;
use verdict::Assumption;
pub use verdict::Verdict;

use super::run::{Ending, Run, Solution};
use super::scratch::{self, size};
use crate::failure::Failure;
use decifra_core::Format;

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

    pub fn fails_as(&self, other: &Self) -> bool {
        self.verdict.name() == other.verdict.name()
    }
}

pub struct Judge {
    pub format: Format,
    pub walk: Walk,
    pub is_exact: bool,
    pub solution: Solution,
    /// Whether the solution has printed anything in any run.
    pub has_printed: Cell<bool>,
    zero: OnceCell<Zero>,
}

impl Judge {
    pub fn new(format: Format, walk: Walk, is_exact: bool, solution: Solution) -> Self {
        Self { format, walk, is_exact, solution, has_printed: false.into(), zero: OnceCell::new() }
    }

    /// The case for an `input` that is known to follow the statement.
    pub fn case(&self, input: File) -> Result<Rc<Case>, Failure> {
        Case::new(self.format, self.walk, input)
    }

    pub fn try_once(&self, case: &Rc<Case>) -> Result<Trial, Failure> {
        let run = self.solution.run(&case.input, case.output_limit())?;
        self.has_printed.update(|before| before || size(&run.stdout) > 0);
        let comparison =
            compare(self.is_exact, &case.answer, &run.stdout).map_err(scratch::failure)?;
        let mut verdict = self.plain_verdict(&run, comparison);
        if let Some(assumption) = self.assumption_behind(&verdict, case, &run)? {
            verdict = Verdict::Other(assumption);
        }
        Ok(Trial { verdict, case: case.clone(), run, comparison, is_erratic: false })
    }

    /// Runs a case that failed again, until it passes or fails in a way that it already has.
    pub fn confirm(&self, mut trial: Trial) -> Result<Trial, Failure> {
        let mut failures = Vec::new();
        while !trial.has_passed() {
            if failures.iter().any(|earlier| trial.fails_as(earlier)) {
                return Ok(trial);
            }
            let next = self.try_once(&trial.case)?;
            failures.push(trial);
            trial = next;
        }
        let is_erratic = !failures.is_empty();
        // One time-out may be the machine's doing, but one wrong answer is the solution's.
        let own_failure = failures.into_iter().find(|failure| !failure.run.ending.is_time_out());
        Ok(Trial { is_erratic, ..own_failure.unwrap_or(trial) })
    }

    pub fn try_and_confirm(&self, case: &Rc<Case>) -> Result<Trial, Failure> {
        self.confirm(self.try_once(case)?)
    }

    fn plain_verdict(&self, run: &Run, comparison: Comparison) -> Verdict {
        let limits = self.solution.limits();
        match &run.ending {
            Ending::Finished => match comparison {
                Comparison::Same | Comparison::Whitespace => Verdict::Right,
                Comparison::Differs(spot) => Verdict::WrongAnswer(spot),
            },
            Ending::Crashed(status) => {
                Verdict::Crash { status: status.clone(), line: telling_line(&run.stderr) }
            }
            Ending::TimedOut => Verdict::TimeOut(limits.time),
            Ending::Waited => Verdict::Idle(limits.waiting()),
            Ending::OutOfMemory => Verdict::OutOfMemory { limit_mib: limits.memory >> 20 },
            Ending::OutOfStack => Verdict::OutOfStack { used_mib: run.usage.memory >> 20 },
            Ending::Flooded => Verdict::Flood,
        }
    }

    fn assumption_behind(
        &self,
        verdict: &Verdict,
        case: &Case,
        run: &Run,
    ) -> Result<Option<Assumption>, Failure> {
        let Self { solution, is_exact, .. } = self;
        let suspect = Suspect { solution, is_exact: *is_exact, case, printed: &run.stdout };
        let other_walk = if self.walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag };
        Ok(match (self.format, verdict) {
            (_, Verdict::Right) => None,
            (Format::Vm, Verdict::WrongAnswer(_)) => {
                suspect.reads_zero_otherwise(&self.zero)?.then_some(Assumption::Zero)
            }
            // A solution that is out of step with the pairs may also crash, or never end.
            (Format::Plang, _) => suspect.needs_p_before_spaces()?.then_some(Assumption::Space),
            (Format::Cube, Verdict::WrongAnswer(_)) => {
                suspect.walks(other_walk)?.then_some(Assumption::Walk(other_walk))
            }
            (Format::Vm | Format::Cube, _) => None,
        })
    }
}
