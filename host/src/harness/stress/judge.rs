//! Judges one run of a solution.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};

use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::{Memory, MemoryFull, Vm};

use super::compare::{Comparison, compare};
use super::scratch::{self, rewound};
use super::solution::{Ending, Run, Solution};
use crate::decode::answer;
use crate::failure::Failure;
use crate::format::{Format, tree};

/// What a solution may print beyond twice the answer before it is stopped.
const SLACK: u64 = 1 << 20;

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

/// One input, and what a solution made of it.
pub struct Trial {
    pub verdict: Verdict,
    pub input: File,
    pub expected: Vec<u8>,
    pub run: Run,
    pub comparison: Comparison,
}

pub struct Judge<'a> {
    pub format: Format,
    pub walk: Walk,
    pub solution: Solution<'a>,
    /// What the solution prints for a difference of 0, if that is not `A`.
    other_zero: OnceCell<Option<Vec<u8>>>,
}

impl<'a> Judge<'a> {
    pub fn new(format: Format, walk: Walk, solution: Solution<'a>) -> Self {
        Self { format, walk, solution, other_zero: OnceCell::new() }
    }

    /// Tries the solution on the input that `write` writes, which must decode without a fault.
    pub fn try_on(
        &self,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<Trial, Failure> {
        let input = scratch::file(write)?;
        let text = rewound(&input)?;
        let expected = self.format.with_decoder(self.walk, |decoder| answer(decoder, text))?;
        self.judge(input, expected)
    }

    /// Tries the solution on the input of an earlier trial.
    pub fn try_again(&self, trial: &Trial) -> Result<Trial, Failure> {
        self.judge(rewound(&trial.input)?, trial.expected.clone())
    }

    fn judge(&self, input: File, expected: Vec<u8>) -> Result<Trial, Failure> {
        let run = self.solution.run(&input, 2 * expected.len() as u64 + SLACK)?;
        let comparison = compare(self.format, &expected, &run.stdout);
        let verdict = match (run.ending, comparison) {
            (Ending::TimedOut | Ending::Waited, _) => Verdict::TimeOut,
            (Ending::OutOfMemory, _) => Verdict::OutOfMemory,
            (Ending::Flooded, _) => Verdict::Flood,
            (Ending::Exited(status), _) if !status.success() => Verdict::Crash,
            (_, Comparison::Differs { .. }) => self.classify(&input, &expected, &run.stdout)?,
            _ => Verdict::Right,
        };
        Ok(Trial { verdict, input, expected, run, comparison })
    }

    /// Decides whether an answer is wrong, or only makes another assumption than ours where the
    /// statement is silent. A real bug can look like that by chance, so the solution is also run on
    /// a probe: a small input that shows nothing but its assumption.
    fn classify(&self, input: &File, expected: &[u8], theirs: &[u8]) -> Result<Verdict, Failure> {
        Ok(match self.format {
            Format::Vm if self.reads_zero_otherwise(input, expected, theirs)? => Verdict::OtherZero,
            Format::Cube if self.walks_otherwise(input, theirs)? => Verdict::OtherWalk,
            _ => Verdict::WrongAnswer,
        })
    }

    fn reads_zero_otherwise(
        &self,
        input: &File,
        expected: &[u8],
        theirs: &[u8],
    ) -> Result<bool, Failure> {
        if self.other_zero.get().is_none() {
            let line = self.ask(b"3\n42 1 0\n0\n")?;
            let text = line.trim_ascii_end().strip_prefix(b"MENSAGEM: [");
            let zero = text.and_then(|text| text.strip_suffix(b"]"));
            _ = self
                .other_zero
                .set(zero.filter(|text| text.len() <= 1 && *text != b"A").map(Vec::from));
        }
        let Some(Some(zero)) = self.other_zero.get() else { return Ok(false) };
        // The letters that change on this machine are those for a difference of 0.
        let spaced = answer(&mut Vm::new(&mut ZeroIsNegative(&mut *tree())), rewound(input)?)?;
        let letters = expected.chunks(1).zip(spaced.chunks(1));
        let by_their_reading =
            letters.flat_map(|(ours, spaced)| if ours == spaced { ours } else { zero });
        Ok(self.matches(&by_their_reading.copied().collect::<Vec<_>>(), theirs))
    }

    fn walks_otherwise(&self, input: &File, theirs: &[u8]) -> Result<bool, Failure> {
        let other = if self.walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag };
        let fits = |input: &[u8], theirs: &[u8]| {
            answer(&mut Cube::new(other), input).map(|answer| self.matches(&answer, theirs))
        };
        let input = scratch::read(input)?;
        // Two cells on which the walks differ, and two on which they agree.
        let probe: &[u8] = if input.contains(&b'N') {
            b"3\nN\n4\n2\n4\n7\n15\n"
        } else {
            b"3\nC\n4\n2 1 1\n3 1 1\n3 2 1\n1 3 2\n"
        };
        Ok(fits(&input, theirs)? && fits(probe, &self.ask(probe)?)?)
    }

    fn ask(&self, input: &[u8]) -> Result<Vec<u8>, Failure> {
        Ok(self.solution.run(&scratch::file(|file| file.write_all(input))?, SLACK)?.stdout)
    }

    fn matches(&self, expected: &[u8], printed: &[u8]) -> bool {
        !matches!(compare(self.format, expected, printed), Comparison::Differs { .. })
    }
}

/// A memory on which a difference of 0 prints a space.
struct ZeroIsNegative<'a, M>(&'a mut M);

impl<M: Memory> Memory for ZeroIsNegative<'_, M> {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        self.0.add(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        Some(self.0.difference(cell)).filter(|&difference| difference != 0).unwrap_or(-1)
    }

    fn value(&self, cell: u32) -> i32 {
        self.0.value(cell)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}
