//! Other ways to read a statement than ours.
//!
//! A real bug can look like one by chance, so a solution is also run on a probe: an input that shows
//! nothing but how it reads that point.

use std::io::{self, Write};
use std::mem;

use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::{Instruction::Halt, Instruction::Print, Memory};

use super::case::{Case, Problem, answer_of};
use super::verdict::Verdict;
use crate::decode::tree;
use crate::judge::inputs::items::{Item, PlangItem, VmItem};
use crate::system::{Result, Text};

/// A PRINT of a difference of 0.
pub const ZERO_PROBE: &[u8] = b"3\n42 1 0\n0\n";
/// The walks differ on two of these cells, and agree on the other two.
pub const WALK_PROBES: [&[u8]; 2] =
    [b"3\nN\n4\n2\n4\n7\n15\n", b"3\nC\n4\n2 1 1\n3 1 1\n3 2 1\n1 3 2\n"];

#[derive(Clone, Copy, derive_more::Display)]
pub enum Reading {
    /// `vm`: a difference of 0 prints this, or nothing, and not `A`.
    #[display(
        "the solution prints no A where PRINT finds a difference of 0. The statement is \
        silent on that, and the A is decifra's assumption, which public solutions share"
    )]
    Zero(Option<u8>),
    /// `plang`: every space has a `p`.
    #[display(
        "the solution needs a p before each space. Each has one in the statement's example, \
        but not in its prose, so decifra takes both"
    )]
    Space,
    /// `cube`: the faces are walked in this way.
    #[display(
        "the solution walks the faces the other way. The statement's figures are lost, so \
        the walk is decifra's assumption; to accept this one, pass --walk {_0}"
    )]
    Walk(Walk),
}

impl Reading {
    /// The reading that a solution shows by what it `printed` for [`ZERO_PROBE`].
    pub fn of_zero(printed: &[u8]) -> Option<Self> {
        match printed.trim_ascii_end().strip_prefix(b"MENSAGEM: [")?.strip_suffix(b"]")? {
            zero @ ([] | [_]) if zero != b"A" => Some(Self::Zero(zero.first().copied())),
            _ => None,
        }
    }

    pub fn other_walk(problem: Problem) -> Self {
        Self::Walk(if problem.walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag })
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Zero(_) => Verdict::OtherZero,
            Self::Space => Verdict::SpaceWithNoP,
            Self::Walk(_) => Verdict::OtherWalk,
        }
    }

    /// The case as a judge with this reading would have it.
    pub fn apply(self, case: &Case) -> Result<Case> {
        let (input, answer) = match self {
            Self::Zero(zero) => (case.input.clone(), answer_with(zero, &case.input)?),
            Self::Space => (with_p_before_spaces(&case.input)?, case.answer.clone()),
            Self::Walk(walk) => (case.input.clone(), answer_of(&mut Cube::new(walk), &case.input)?),
        };
        Ok(Case { input, answer, breach: case.breach.clone() })
    }
}

/// The answer to an input of `vm`, if a difference of 0 prints `zero`.
fn answer_with(zero: Option<u8>, input: &Text) -> Result<Text> {
    let memory = &mut *tree();
    let mut is_in_program = false;
    Text::new(|file| {
        VmItem::read(input.reader()?, |item| {
            let VmItem::Run(instruction) = item else { return Ok(()) };
            if !mem::replace(&mut is_in_program, instruction != Halt) {
                memory.clear();
                file.write_all(b"MENSAGEM: [")?;
            }
            let letter = instruction.run(memory).map_err(io::Error::other)?;
            file.write_all(match instruction {
                Print { cell } if memory.difference(cell) == 0 => zero.as_slice(),
                Halt => b"]\n",
                _ => letter.as_slice(),
            })
        })
    })
}

fn with_p_before_spaces(input: &Text) -> Result<Text> {
    Text::new(|file| {
        PlangItem::read(input.reader()?, |item| match item {
            PlangItem::Pair(byte) | PlangItem::Bare(byte @ b' ') => file.write_all(&[b'p', byte]),
            PlangItem::Bare(byte) => file.write_all(&[byte]),
            PlangItem::LineEnd => file.write_all(b"\n"),
        })
    })
}
