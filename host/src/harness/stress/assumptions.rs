//! Recognises an answer that only makes another assumption than ours, where a statement is silent.
//!
//! A real bug can look like that by chance, so the solution is also run on a probe: a small input
//! that shows nothing but its assumption.

use std::fs::File;
use std::io::{BufRead, Read, Write};

use decifra_core::cube::Cube;
use decifra_core::vm::{Memory, MemoryFull, Vm};

use super::judge::{Judge, SLACK, Trial, answer_of};
use super::scratch::{self, reader};
use crate::decoders::tree;
use crate::failure::Failure;

/// Returns true if the answer is right but for what a difference of 0 prints.
pub fn reads_zero_otherwise(judge: &Judge, trial: &Trial) -> Result<bool, Failure> {
    if judge.other_zero.get().is_none() {
        let line = scratch::read(&ask(judge, &scratch::with_text(b"3\n42 1 0\n0\n")?)?, SLACK)?;
        let text = line.trim_ascii_end().strip_prefix(b"MENSAGEM: [");
        let zero = text.and_then(|text| text.strip_suffix(b"]"));
        _ = judge
            .other_zero
            .set(zero.filter(|text| text.len() <= 1 && *text != b"A").map(Vec::from));
    }
    let Some(Some(zero)) = judge.other_zero.get() else { return Ok(false) };
    // The letters that change on this machine are those for a difference of 0.
    let spaced = answer_of(&mut Vm::new(&mut ZeroIsNegative(&mut *tree())), &trial.case.input)?;
    let by_their_reading = scratch::file(|file| {
        for (ours, spaced) in reader(&trial.case.answer)?.bytes().zip(reader(&spaced)?.bytes()) {
            let ours = [ours?];
            file.write_all(if ours == [spaced?] { &ours } else { zero })?;
        }
        Ok(())
    })?;
    judge.accepts(&by_their_reading, &trial.run.stdout)
}

/// Returns true if the answer is right for the other walk.
pub fn walks_otherwise(judge: &Judge, trial: &Trial) -> Result<bool, Failure> {
    let other = judge.other_walk();
    let fits =
        |input, theirs: &File| judge.accepts(&answer_of(&mut Cube::new(other), input)?, theirs);
    let first_case =
        reader(&trial.case.answer).and_then(|answer| answer.lines().nth(1).transpose());
    let by_coordinates =
        first_case.map_err(scratch::failure)?.is_some_and(|line| line.starts_with('('));
    // Two cells on which the walks differ, and two on which they agree.
    let probe = scratch::with_text(if by_coordinates {
        b"3\nC\n4\n2 1 1\n3 1 1\n3 2 1\n1 3 2\n"
    } else {
        b"3\nN\n4\n2\n4\n7\n15\n"
    })?;
    Ok(fits(&trial.case.input, &trial.run.stdout)? && fits(&probe, &ask(judge, &probe)?)?)
}

fn ask(judge: &Judge, probe: &File) -> Result<File, Failure> {
    Ok(judge.solution.run(probe, SLACK)?.stdout)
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
