//! Other ways to read a statement than ours.

use std::fmt;
use std::io::{self, Write};

use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::{Instruction, Memory};

use super::case::{Case, answer_of};
use super::verdict::Verdict;
use crate::decode::tree;
use crate::inputs::items::{Item, PlangItem, VmItem};
use crate::system::{Result, Text, scratch};

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// `vm`: a difference of 0 prints this text, and not `A`.
    Zero(&'static str),
    /// `plang`: every space has a `p`.
    Space,
    /// `cube`: the faces are walked in this way.
    Walk(Walk),
}

pub fn other_walk(walk: Walk) -> Walk {
    if walk == Walk::Zigzag { Walk::Parallel } else { Walk::Zigzag }
}

impl Reading {
    /// Small inputs that show nothing but how a solution reads this point.
    pub fn probes(self) -> &'static [&'static str] {
        match self {
            Self::Zero(_) => &["3\n42 1 0\n0\n"],
            // This reading changes the input, so passing under it is evidence enough.
            Self::Space => &[],
            // In each, the walks differ on two of the cells, and agree on the other two.
            Self::Walk(_) => &["3\nN\n4\n2\n4\n7\n15\n", "3\nC\n4\n2 1 1\n3 1 1\n3 2 1\n1 3 2\n"],
        }
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Self::Zero(_) => Verdict::OtherZero,
            Self::Space => Verdict::SpaceWithNoP,
            Self::Walk(_) => Verdict::OtherWalk,
        }
    }

    /// Returns true if a solution would get another input than this one.
    pub fn changes_input(self, input: &Text) -> Result<bool> {
        let mut has_bare_space = false;
        if self == Self::Space {
            let read = PlangItem::read(input.reader().map_err(scratch::failure)?, |item| {
                has_bare_space |= item == PlangItem::Bare(b' ');
                Ok(())
            });
            read.map_err(scratch::failure)?;
        }
        Ok(has_bare_space)
    }

    /// The case as a judge with this reading would have it.
    pub fn apply(self, case: &Case) -> Result<Case> {
        let mut case = case.clone();
        match self {
            Self::Zero(zero) => case.answer = answer_with(zero, &case.input)?,
            Self::Space => case.input = with_p_before_spaces(&case.input)?,
            Self::Walk(walk) => case.answer = answer_of(&mut Cube::new(walk), &case.input)?,
        }
        Ok(case)
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Zero(_) => f.write_str(
                "the solution prints no A where PRINT finds a difference of 0. The statement is \
                silent on that, and the A is decifra's assumption, which public solutions share",
            ),
            Self::Space => f.write_str(
                "the solution needs a p before each space. Each has one in the statement's \
                example, but not in its prose, so decifra takes both",
            ),
            Self::Walk(walk) => write!(
                f,
                "the solution walks the faces the other way. The statement's figures are lost, so \
                either walk may be the judge's; to expect this one, pass --walk {walk}"
            ),
        }
    }
}

/// The answer to an input of `vm`, if a difference of 0 prints `zero`.
fn answer_with(zero: &str, input: &Text) -> Result<Text> {
    let memory = &mut tree().cells;
    let mut starts_message = true;
    Text::new(|file| {
        VmItem::read(input.reader()?, |item| {
            let VmItem::Run(instruction) = item else { return Ok(()) };
            if starts_message {
                memory.clear();
                file.write_all(b"MENSAGEM: [")?;
            }
            starts_message = instruction == Instruction::Halt;
            let letter = instruction.run(memory).map_err(io::Error::other)?;
            file.write_all(match instruction {
                Instruction::Print { cell } if memory.difference(cell) == 0 => zero.as_bytes(),
                Instruction::Halt => b"]\n",
                _ => letter.as_slice(),
            })
        })
    })
}

fn with_p_before_spaces(input: &Text) -> Result<Text> {
    Text::new(|file| {
        PlangItem::read(input.reader()?, |item| match item {
            PlangItem::Pair(byte) => file.write_all(&[b'p', byte]),
            PlangItem::Bare(b' ') => file.write_all(b"p "),
            PlangItem::Bare(byte) => file.write_all(&[byte]),
            PlangItem::LineEnd => file.write_all(b"\n"),
        })
    })
}
