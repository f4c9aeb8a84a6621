//! Generated `vm` messages.

use std::iter;

use decifra_core::vm::{ADD, HALT, Instruction, MAX_AMOUNT, MAX_WORDS, PRINT};

use self::VmKind::*;
use super::rng::Rng;
use super::shape::{Generate, Shape, large, shape};
use super::vm_scripts::{CORNERS_SIZE, STALE_CELLS_SIZE, Script, Script::*};
use crate::judge::inputs::items::{Item, VmItem, add, print};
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
    #[rustfmt::skip] // A table is easier to read with a row on each line.
    const SHAPES: &[Shape<VmKind>] = &[
        shape(Random, "random", "any cells and amounts", &[LONGEST]),
        shape(Limits, "limits", "the limits of every field", &[LONGEST / 10]),
        shape(EdgeCells, "edge-cells", "the first and the last cells", &[LONGEST / 10]),
        shape(AfterHalt, "after-halt", "opcodes and large words after HALT", &[LONGEST / 10]),
        shape(ReusedCells, "reused-cells", "cells that later messages use again", &[10_000]),
        // With the most words, it would have room for only the second of its two PRINTs.
        Shape { default_size: LONGEST, ..shape(LargeSums, "large-sums", "large sums", &[LONGEST - 3]) },
        shape(Tiny, "tiny-messages", "many tiny messages", &[2000]),
        shape(Zeros, "zeros", "differences of zero", &[LONGEST / 10]),
        // A second message shows whether these two were read to their ends, and then forgotten.
        Shape { default_size: LONGEST, ..shape(LongestOutput, "longest-output", "two million letters", &[LONGEST + 7]) },
        Shape { default_size: LONGEST, ..shape(LongestText, "longest-text", "48 MB on one line", &[LONGEST + 7]) },
        large(Scripted(Corners), "corners", "each pair of edge cells, and each letter", &[CORNERS_SIZE]),
        large(Scripted(ExactSum), "exact-sum", "the largest sum, to its last digit", &[LONGEST + 5]),
        large(Scripted(EveryCell), "every-cell", "a million cells changed, and then cleared", &[LONGEST + 2003]),
        large(Scripted(StaleCells), "stale-cells", "cells left alone for some 256 messages", &[STALE_CELLS_SIZE]),
    ];

    fn generate(kind: VmKind, seed: u64, size: u64) -> impl Iterator<Item = VmItem> + Clone {
        let mut rng = Rng::new(seed);
        let home = rng.between(1, i64::from(LAST_CELL) - 9);
        let mut generator =
            Generator { kind, rng, home, recent: [home; 4], left: size, program: 0, unused: 0 };
        let mut scripted = match kind {
            Scripted(script) => Some(script.items(home as u32, size)),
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
            if self.kind == LongestText {
                return Some(VmItem::Unused(self.rng.between(-MAX_WORD, -1_000_000_000) as i32));
            }
            let any = self.rng.between(-MAX_WORD, MAX_WORD) as i32;
            let limit = self.rng.near_limit(-MAX_WORD, MAX_WORD) as i32;
            return Some(VmItem::Unused(self.rng.pick(&[ADD, PRINT, HALT, 1, any, limit])));
        }
        if self.program == 0 {
            self.start_message()?;
        }
        let wants_add = match self.kind {
            LargeSums => self.program > 6,
            LongestOutput => false,
            _ => self.rng.one_in(2),
        };
        let item = match self.program {
            5.. if wants_add => self.add(),
            3.. => self.print(),
            _ => VmItem::Run(Instruction::Halt),
        };
        self.program -= item.size();
        Some(item)
    }

    fn start_message(&mut self) -> Option<()> {
        let most = self.left.min(LONGEST) as i64;
        let words = match self.kind {
            _ if most == 0 => return None,
            Tiny => self.rng.between(1, most.min(9)),
            ReusedCells => self.rng.between(most.min(7), most.min(41)),
            AfterHalt => self.rng.between((most + 3) / 4, most),
            _ => most,
        } as u64;
        let program = match self.kind {
            AfterHalt => words.div_ceil(2),
            LongestText => 1,
            _ => words,
        };
        // A program has an odd number of words.
        self.program = (program - 1) | 1;
        self.unused = words - self.program;
        self.left -= words;
        Some(())
    }

    fn add(&mut self) -> VmItem {
        let one = self.cell();
        let other = self.cell();
        let most = i64::from(MAX_AMOUNT);
        let (first, last, amount) = match self.kind {
            LargeSums => (self.home, self.home, most),
            Limits => (one.min(other), one.max(other), self.rng.near_limit(-most, most)),
            Zeros => (one.min(other), one.max(other), self.rng.pick(&[-26, -1, 0, 1, 26])),
            _ => (one.min(other), one.max(other), self.rng.between(-most, most)),
        };
        self.recent = [first, last + 1, self.recent[0], self.recent[1]];
        add(first as u32, last as u32, amount as i32)
    }

    fn print(&mut self) -> VmItem {
        let cell = match self.kind {
            // The first PRINT reads the largest difference, and the last one the most negative.
            LargeSums => self.home + i64::from(self.program < 5),
            _ if self.rng.one_in(4) => self.cell(),
            _ => self.rng.pick(&self.recent),
        };
        print(cell.clamp(1, LAST_CELL.into()) as u32)
    }

    fn cell(&mut self) -> i64 {
        match self.kind {
            Limits => self.rng.pick(&[0, 1, self.home, LAST_CELL.into()]),
            EdgeCells => self.rng.near_limit(0, LAST_CELL.into()),
            ReusedCells | Zeros | Tiny => self.home + self.rng.between(0, 4),
            _ => self.rng.between(0, LAST_CELL.into()),
        }
    }
}
