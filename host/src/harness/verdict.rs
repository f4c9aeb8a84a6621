//! Judges one run of a solution.

use decifra_core::Decoder;
use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::{Memory, MemoryFull, Vm};

use super::solution::{Ending, Run, Solution};
use crate::decode;
use crate::failure::Failure;
use crate::format::{Format, tree};

/// What a solution may print beyond twice the answer before it is stopped.
const SLACK: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    WrongAnswer,
    /// The answer is right but for what a difference of 0 prints.
    OtherZero,
    /// The answer is right for the other walk.
    OtherWalk,
    Flood,
    Crash,
    TimeOut,
}

/// An input on which a solution failed.
pub struct Finding {
    pub verdict: Verdict,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub run: Run,
}

pub struct Judge<'a> {
    pub format: Format,
    pub walk: Walk,
    pub solution: Solution<'a>,
}

impl Judge<'_> {
    /// Tries the solution on a valid input.
    pub fn try_on(&self, input: Vec<u8>) -> Result<Option<Finding>, Failure> {
        let expected = self.format.with_decoder(self.walk, |decoder| answer(decoder, &input))?;
        let run = self.solution.run(&input, 2 * expected.len() + SLACK)?;
        let verdict = match run.ending {
            Ending::TimedOut => Verdict::TimeOut,
            Ending::Flooded => Verdict::Flood,
            Ending::Exited(status) if !status.success() => Verdict::Crash,
            Ending::Exited(_) if first_difference(&expected, &run.stdout).is_none() => {
                return Ok(None);
            }
            Ending::Exited(_) => self.blame(&input, &expected, &run.stdout)?,
        };
        Ok(Some(Finding { verdict, input, expected, run }))
    }

    /// Tells a wrong answer from one that reads a silent statement in another way than we do. A
    /// real fault can look like that by chance, so the solution is asked for its reading outright.
    fn blame(&self, input: &[u8], expected: &[u8], theirs: &[u8]) -> Result<Verdict, Failure> {
        Ok(match self.format {
            Format::Vm if self.reads_zero_otherwise(input, expected, theirs)? => Verdict::OtherZero,
            Format::Cube if self.walks_otherwise(input, theirs)? => Verdict::OtherWalk,
            _ => Verdict::WrongAnswer,
        })
    }

    fn reads_zero_otherwise(
        &self,
        input: &[u8],
        expected: &[u8],
        theirs: &[u8],
    ) -> Result<bool, Failure> {
        let probe = self.solution.run(b"3\n42 1 0\n0\n", SLACK)?.stdout;
        let zero = probe
            .trim_ascii_end()
            .strip_prefix(b"MENSAGEM: [")
            .and_then(|it| it.strip_suffix(b"]"));
        let Some(zero) = zero.filter(|zero| zero.len() <= 1) else { return Ok(false) };
        let spaced = answer(&mut Vm::new(&mut ZeroIsNegative(&mut *tree())), input)?;
        let letters = expected.chunks(1).zip(spaced.chunks(1));
        let by_their_reading: Vec<_> = letters
            .flat_map(|(ours, spaced)| if ours == spaced { ours } else { zero })
            .copied()
            .collect();
        Ok(first_difference(&by_their_reading, theirs).is_none())
    }

    fn walks_otherwise(&self, input: &[u8], theirs: &[u8]) -> Result<bool, Failure> {
        let other = if self.walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag };
        let fits = |input: &[u8], theirs: &[u8]| {
            answer(&mut Cube::new(other), input)
                .map(|answer| first_difference(&answer, theirs).is_none())
        };
        // Two cells on which the walks differ, and two on which they agree.
        let probe: &[u8] = if input.contains(&b'N') {
            b"3\nN\n4\n2\n4\n7\n15\n"
        } else {
            b"3\nC\n4\n2 1 1\n3 1 1\n3 2 1\n1 3 2\n"
        };
        Ok(fits(input, theirs)? && fits(probe, &self.solution.run(probe, SLACK)?.stdout)?)
    }
}

fn answer(decoder: &mut dyn Decoder, input: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut answer = Vec::new();
    match decode::run(decoder, input, &mut answer) {
        Ok(_) => Ok(answer),
        Err(error) => Err(Failure::Trouble(format!(
            "a generated input is faulty, which is a bug in decifra: {error}"
        ))),
    }
}

/// The first line, from 1, that differs in more than CR and trailing white space, as judges see it.
pub fn first_difference(one: &[u8], other: &[u8]) -> Option<usize> {
    fn lines(text: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
        let lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
        lines.map(|line| Some(line.trim_ascii_end())).chain([None])
    }
    lines(one).zip(lines(other)).position(|(one, other)| one != other).map(|index| index + 1)
}

/// The machine as read by someone who prints a space for a difference of 0.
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
