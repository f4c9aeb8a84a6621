//! Judges one run of a solution.

use std::cell::{Cell, OnceCell};
use std::fs::File;
use std::io::{self, BufWriter};
use std::rc::Rc;

use decifra_core::Decoder;
use decifra_core::Format;
use decifra_core::cube::Walk;

use super::assumptions::{reads_zero_otherwise, walks_otherwise};
use super::compare::{Comparison, compare};
use super::scratch::{self, reader, size};
use super::solution::{Run, Solution};
use super::watch::Ending;
use crate::decode::answer;
use crate::decoders::with_decoder;
use crate::failure::Failure;

/// What a solution may print beyond twice the answer before it is stopped.
pub const SLACK: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Right,
    WrongAnswer,
    /// The answer is right but for what a difference of 0 prints.
    OtherZero,
    /// The answer is right for the other walk.
    OtherWalk,
    Flood,
    Crash,
    TimeOut,
    OutOfMemory,
}

/// An input and its answer.
pub struct Case {
    pub input: File,
    pub answer: File,
}

/// One case, and what a solution made of it.
pub struct Trial {
    pub verdict: Verdict,
    pub case: Rc<Case>,
    pub run: Run,
    pub comparison: Comparison,
}

pub struct Judge {
    pub format: Format,
    pub walk: Walk,
    pub is_exact: bool,
    pub solution: Solution,
    /// What the solution prints for a difference of 0, if that is not `A`.
    pub other_zero: OnceCell<Option<Vec<u8>>>,
    /// Whether the solution has printed anything in any run.
    pub has_printed: Cell<bool>,
}

impl Judge {
    pub fn new(format: Format, walk: Walk, is_exact: bool, solution: Solution) -> Self {
        Self {
            format,
            walk,
            is_exact,
            solution,
            other_zero: OnceCell::new(),
            has_printed: false.into(),
        }
    }

    /// The case for the input that `write` writes, which must decode without a fault.
    pub fn case(
        &self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<Rc<Case>, Failure> {
        let input = scratch::file(write)?;
        let answer = with_decoder(self.format, self.walk, |decoder| answer_of(decoder, &input))?;
        Ok(Rc::new(Case { input, answer }))
    }

    pub fn try_once(&self, case: &Rc<Case>) -> Result<Trial, Failure> {
        let run = self.solution.run(&case.input, 2 * size(&case.answer) + SLACK)?;
        self.has_printed.update(|before| before || size(&run.stdout) > 0);
        let comparison = self.compare(&case.answer, &run.stdout)?;
        let mut trial = Trial { verdict: Verdict::Right, case: case.clone(), run, comparison };
        trial.verdict = match (trial.run.ending, comparison) {
            (Ending::TimedOut | Ending::Waited, _) => Verdict::TimeOut,
            (Ending::OutOfMemory, _) => Verdict::OutOfMemory,
            (Ending::Flooded, _) => Verdict::Flood,
            (Ending::Exited(status), _) if !status.success() => Verdict::Crash,
            (_, Comparison::Differs { .. }) => match self.format {
                Format::Vm if reads_zero_otherwise(self, &trial)? => Verdict::OtherZero,
                Format::Cube if walks_otherwise(self, &trial)? => Verdict::OtherWalk,
                _ => Verdict::WrongAnswer,
            },
            _ => Verdict::Right,
        };
        Ok(trial)
    }

    /// Repeats a trial that fails. Returns the one to report, and whether the failure recurred.
    pub fn try_and_confirm(&self, case: &Rc<Case>) -> Result<(Trial, bool), Failure> {
        let first = self.try_once(case)?;
        if first.verdict == Verdict::Right {
            return Ok((first, false));
        }
        let second = self.try_once(case)?;
        let recurs = second.verdict == first.verdict;
        // One time-out may be the machine's doing, but one wrong answer is the solution's.
        Ok((if first.verdict == Verdict::TimeOut { second } else { first }, recurs))
    }

    pub fn other_walk(&self) -> Walk {
        if self.walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag }
    }

    pub fn accepts(&self, expected: &File, printed: &File) -> Result<bool, Failure> {
        Ok(!matches!(self.compare(expected, printed)?, Comparison::Differs { .. }))
    }

    fn compare(&self, expected: &File, printed: &File) -> Result<Comparison, Failure> {
        compare(self.format, self.is_exact, expected, printed).map_err(scratch::failure)
    }
}

pub fn answer_of(decoder: &mut dyn Decoder, input: &File) -> Result<File, Failure> {
    scratch::file(|file| answer(decoder, reader(input)?, file))
}
