//! Generated `vm` messages.

use std::iter;

use decifra_core::vm::{ADD, HALT, Instruction, MAX_AMOUNT, MAX_WORDS, PRINT};

use super::rng::Rng;
use super::shape::{Generate, Shape};
use super::vm_scripts::{CORNERS_SIZE, STALE_CELLS_SIZE, Script};
use crate::judge::inputs::items::VmItem;
use crate::judge::inputs::statement::limits::{LAST_CELL, MAX_WORD};

const LONGEST: u64 = MAX_WORDS as u64;

#[derive(Clone, Copy, PartialEq)]
pub enum VmKind {
    Random,
    Limits,
    EdgeCells,
    AfterHalt,
    ReusedCells,
    Zeros,
    LargeSums,
    Tiny,
    LongestOutput,
    LongestText,
    Scripted(Script),
}

impl Generate for VmItem {
    type Kind = VmKind;

    const EXAMPLES: &[&str] =
        &["7\n18 1 1 1 42 1 0\n1\n0\n0\n", "17\n18 2 2 2 18 1 3 5 42 1 42 2 18 0 0 1 0\n0\n"];
    // An ordinary solution clears 4 MB for each message, and the statement does not bound their
    // number. So the shapes of many messages stop at under 500.
    const SHAPES: &[Shape<VmKind>] = &[
        Shape::new(VmKind::Random, "random", "any cells and amounts", &[LONGEST]),
        Shape::new(VmKind::Limits, "limits", "the limits of every field", &[LONGEST / 10]),
        Shape::new(
            VmKind::EdgeCells,
            "edge-cells",
            "the first and the last cells",
            &[LONGEST / 10],
        ),
        Shape::new(
            VmKind::AfterHalt,
            "after-halt",
            "opcodes and large words after HALT",
            &[LONGEST / 10],
        ),
        Shape::new(
            VmKind::ReusedCells,
            "reused-cells",
            "cells that later messages use again",
            &[10_000],
        ),
        // With the most words, it would have room for only the second of its two PRINTs.
        Shape::new(VmKind::LargeSums, "large-sums", "large sums", &[LONGEST - 3])
            .by_default(LONGEST),
        Shape::new(VmKind::Tiny, "tiny-messages", "many tiny messages", &[2000]),
        Shape::new(VmKind::Zeros, "zeros", "differences of zero", &[LONGEST / 10]),
        // A second message shows whether these two were read to their ends, and then forgotten.
        Shape::new(VmKind::LongestOutput, "longest-output", "two million letters", &[LONGEST + 7])
            .by_default(LONGEST),
        Shape::new(VmKind::LongestText, "longest-text", "48 MB on one line", &[LONGEST + 7])
            .by_default(LONGEST),
        Shape::new(
            VmKind::Scripted(Script::Corners),
            "corners",
            "each pair of edge cells, and each letter",
            &[CORNERS_SIZE],
        )
        .by_default(CORNERS_SIZE),
        Shape::new(
            VmKind::Scripted(Script::ExactSum),
            "exact-sum",
            "the largest sum, to its last digit",
            &[LONGEST + 5],
        )
        .by_default(LONGEST + 5),
        Shape::new(
            VmKind::Scripted(Script::EveryCell),
            "every-cell",
            "a million cells changed, and then cleared",
            &[LONGEST + 2003],
        )
        .by_default(LONGEST + 2003),
        Shape::new(
            VmKind::Scripted(Script::StaleCells),
            "stale-cells",
            "cells left alone for some 256 messages",
            &[STALE_CELLS_SIZE],
        )
        .by_default(STALE_CELLS_SIZE),
    ];

    fn generate(kind: VmKind, seed: u64, size: u64) -> impl Iterator<Item = VmItem> + Clone {
        let mut rng = Rng::new(seed);
        let home = rng.between(1, i64::from(LAST_CELL) - 9);
        let mut generator =
            Generator { kind, rng, home, recent: [home; 4], left: size, program: 0, unused: 0 };
        let mut scripted = match kind {
            VmKind::Scripted(script) => Some(script.items(home as u32, size)),
            _ => None,
        };
        iter::from_fn(move || scripted.as_mut().map_or_else(|| generator.next(), Iterator::next))
    }
}

#[derive(Clone)]
struct Generator {
    kind: VmKind,
    rng: Rng,
    /// The shapes that use only a few cells use this one and those just after it.
    home: i64,
    /// The cells whose differences the last two ADDs changed. Most other cells only print `A`.
    recent: [i64; 4],
    /// The words still to write: in later messages, in this program with its HALT, and after HALT.
    left: u64,
    program: u64,
    unused: u64,
}

impl Generator {
    fn next(&mut self) -> Option<VmItem> {
        if self.program == 0 && self.unused > 0 {
            self.unused -= 1;
            if self.kind == VmKind::LongestText {
                return Some(VmItem::Unused(self.rng.between(-MAX_WORD, -1_000_000_000) as i32));
            }
            let any = self.rng.between(-MAX_WORD, MAX_WORD);
            let limit = self.rng.near_limit(-MAX_WORD, MAX_WORD);
            return Some(VmItem::Unused(self.rng.pick(&[
                ADD,
                PRINT,
                HALT,
                1,
                any as i32,
                limit as i32,
            ])));
        }
        if self.program == 0 {
            self.start_message()?;
        }
        let wants_add = match self.kind {
            VmKind::LargeSums => self.program > 6,
            VmKind::LongestOutput => false,
            _ => self.rng.one_in(2),
        };
        let (instruction, words) = match self.program {
            5.. if wants_add => (self.add(), 4),
            3.. => (self.print(), 2),
            _ => (Instruction::Halt, 1),
        };
        self.program -= words;
        Some(VmItem::Run(instruction))
    }

    fn start_message(&mut self) -> Option<()> {
        let most = self.left.min(LONGEST) as i64;
        let words = match self.kind {
            _ if most == 0 => return None,
            VmKind::Tiny => self.rng.between(1, most.min(9)),
            VmKind::ReusedCells => self.rng.between(most.min(7), most.min(41)),
            VmKind::AfterHalt => self.rng.between((most + 3) / 4, most),
            _ => most,
        } as u64;
        let program = match self.kind {
            VmKind::AfterHalt => words.div_ceil(2),
            VmKind::LongestText => 1,
            _ => words,
        };
        // A program has an odd number of words.
        self.program = (program - 1) | 1;
        self.unused = words - self.program;
        self.left -= words;
        Some(())
    }

    fn add(&mut self) -> Instruction {
        let one = self.cell();
        let other = self.cell();
        let most = i64::from(MAX_AMOUNT);
        let (first, last, amount) = match self.kind {
            VmKind::LargeSums => (self.home, self.home, most),
            VmKind::Limits => (one.min(other), one.max(other), self.rng.near_limit(-most, most)),
            VmKind::Zeros => (one.min(other), one.max(other), self.rng.pick(&[-26, -1, 0, 1, 26])),
            _ => (one.min(other), one.max(other), self.rng.between(-most, most)),
        };
        self.recent = [first, last + 1, self.recent[0], self.recent[1]];
        Instruction::Add { first: first as u32, last: last as u32, amount: amount as i32 }
    }

    fn print(&mut self) -> Instruction {
        let cell = match self.kind {
            // The first PRINT reads the largest difference, and the last one the most negative.
            VmKind::LargeSums => self.home + i64::from(self.program < 5),
            _ if self.rng.one_in(4) => self.cell(),
            _ => self.rng.pick(&self.recent),
        };
        Instruction::Print { cell: cell.clamp(1, LAST_CELL.into()) as u32 }
    }

    fn cell(&mut self) -> i64 {
        match self.kind {
            VmKind::Limits => self.rng.pick(&[0, 1, self.home, LAST_CELL.into()]),
            VmKind::EdgeCells => self.rng.near_limit(0, LAST_CELL.into()),
            VmKind::ReusedCells | VmKind::Zeros | VmKind::Tiny => {
                self.home + self.rng.between(0, 4)
            }
            _ => self.rng.between(0, LAST_CELL.into()),
        }
    }
}
