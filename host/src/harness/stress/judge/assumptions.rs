//! Recognises a solution that only reads a statement in another way than we do.
//!
//! A real bug can look like that by chance, so the solution is also run on a probe: an input that
//! shows nothing but its assumption.

use std::cell::OnceCell;
use std::fs::File;
use std::io::{BufRead, Read, Write};

use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::{Memory, MemoryFull, Vm};

use super::case::{Case, SLACK, answer_of};
use super::compare::{Comparison, compare};
use crate::decoders::tree;
use crate::failure::Failure;
use crate::harness::items::{Item, PlangItem};
use crate::harness::stress::run::{Ending, Solution};
use crate::harness::stress::scratch::{self, reader, size};

/// What a solution prints for a difference of 0.
pub enum Zero {
    /// It is `A`, or the solution's answer to the probe made no sense.
    AsOurs,
    Other(Vec<u8>),
}

/// A case that the solution has failed, and what it printed.
pub struct Suspect<'a> {
    pub solution: &'a Solution,
    pub is_exact: bool,
    pub case: &'a Case,
    pub printed: &'a File,
}

impl Suspect<'_> {
    /// Returns true if the answer is right but for what a difference of 0 prints. That is asked
    /// only once, and kept in `known`.
    pub fn reads_zero_otherwise(&self, known: &OnceCell<Zero>) -> Result<bool, Failure> {
        if known.get().is_none() {
            _ = known.set(self.ask_for_zero()?);
        }
        let Some(Zero::Other(zero)) = known.get() else { return Ok(false) };
        // The letters that change on this machine are those for a difference of 0.
        let spaced = answer_of(&mut Vm::new(&mut ZeroIsNegative(&mut *tree())), &self.case.input)?;
        let by_their_reading = scratch::file(|file| {
            for (ours, spaced) in reader(&self.case.answer)?.bytes().zip(reader(&spaced)?.bytes()) {
                let ours = [ours?];
                file.write_all(if ours == [spaced?] { &ours } else { zero })?;
            }
            Ok(())
        })?;
        self.accepts(&by_their_reading, self.printed)
    }

    fn ask_for_zero(&self) -> Result<Zero, Failure> {
        let run = self.solution.run(&scratch::with_text(b"3\n42 1 0\n0\n")?, SLACK)?;
        let line = scratch::read(&run.stdout, SLACK)?;
        let text = line.trim_ascii_end().strip_prefix(b"MENSAGEM: [");
        Ok(match text.and_then(|text| text.strip_suffix(b"]")) {
            Some(zero @ ([] | [_])) if zero != b"A" => Zero::Other(zero.into()),
            _ => Zero::AsOurs,
        })
    }

    /// Returns true if some spaces have no `p`, and the solution is right once they have.
    pub fn needs_p_before_spaces(&self) -> Result<bool, Failure> {
        let probe = scratch::file(|file| {
            PlangItem::read(reader(&self.case.input)?, |item| match item {
                PlangItem::Pair(byte) | PlangItem::Bare(byte @ b' ') => {
                    file.write_all(&[b'p', byte])
                }
                PlangItem::Bare(byte) => file.write_all(&[byte]),
                PlangItem::LineEnd => file.write_all(b"\n"),
            })
        })?;
        Ok(size(&probe) > size(&self.case.input) && self.passes(&probe, &self.case.answer)?)
    }

    /// Returns true if the answer is right for the `other` walk.
    pub fn walks(&self, other: Walk) -> Result<bool, Failure> {
        let their_answer = |input| answer_of(&mut Cube::new(other), input);
        let first_case =
            reader(&self.case.answer).and_then(|answer| answer.lines().nth(1).transpose());
        let by_coordinates =
            first_case.map_err(scratch::failure)?.is_some_and(|line| line.starts_with('('));
        // The walks differ on two of these cells, and agree on the other two.
        let probe = scratch::with_text(if by_coordinates {
            b"3\nC\n4\n2 1 1\n3 1 1\n3 2 1\n1 3 2\n"
        } else {
            b"3\nN\n4\n2\n4\n7\n15\n"
        })?;
        Ok(self.accepts(&their_answer(&self.case.input)?, self.printed)?
            && self.passes(&probe, &their_answer(&probe)?)?)
    }

    fn passes(&self, probe: &File, answer: &File) -> Result<bool, Failure> {
        let run = self.solution.run(probe, self.case.output_limit())?;
        Ok(run.ending == Ending::Finished && self.accepts(answer, &run.stdout)?)
    }

    fn accepts(&self, expected: &File, printed: &File) -> Result<bool, Failure> {
        let comparison = compare(self.is_exact, expected, printed).map_err(scratch::failure)?;
        Ok(!matches!(comparison, Comparison::Differs(_)))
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
