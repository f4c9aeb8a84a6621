//! Generated `vm` messages.

use decifra_core::vm::{ADD, HALT, Instruction, MAX_AMOUNT, MAX_WORDS, PRINT};

use super::rng::Rng;
use super::shape::{Generate, Items, SMALL_SIZE, Shape};
use super::vm_scripts::{CORNERS_SIZE, STALE_CELLS_SIZE, Script};
use crate::inputs::items::{Item, VmItem, add, print};
use crate::inputs::statement::limits::{LAST_CELL, MAX_WORD};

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
        Shape {
            kind: VmKind::Random,
            name: "random",
            aim: "any cells and amounts",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST],
        },
        Shape {
            kind: VmKind::Limits,
            name: "limits",
            aim: "the limits of every field",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST / 10],
        },
        Shape {
            kind: VmKind::EdgeCells,
            name: "edge-cells",
            aim: "the first and the last cells",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST / 10],
        },
        Shape {
            kind: VmKind::AfterHalt,
            name: "after-halt",
            aim: "opcodes and large words after HALT",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST / 10],
        },
        Shape {
            kind: VmKind::ReusedCells,
            name: "reused-cells",
            aim: "cells that later messages use again",
            default_size: SMALL_SIZE,
            full_sizes: &[10_000],
        },
        // With the most words, it would have room for only the second of its two PRINTs.
        Shape {
            kind: VmKind::LargeSums,
            name: "large-sums",
            aim: "large sums",
            default_size: LONGEST,
            full_sizes: &[LONGEST - 3],
        },
        Shape {
            kind: VmKind::Tiny,
            name: "tiny-messages",
            aim: "many tiny messages",
            default_size: SMALL_SIZE,
            full_sizes: &[2000],
        },
        Shape {
            kind: VmKind::Zeros,
            name: "zeros",
            aim: "differences of zero",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST / 10],
        },
        // A second message shows whether the next two were read to their ends, and then forgotten.
        Shape {
            kind: VmKind::LongestOutput,
            name: "longest-output",
            aim: "two million letters",
            default_size: LONGEST,
            full_sizes: &[LONGEST + 7],
        },
        Shape {
            kind: VmKind::LongestText,
            name: "longest-text",
            aim: "48 MB on one line",
            default_size: LONGEST,
            full_sizes: &[LONGEST + 7],
        },
        Shape {
            kind: VmKind::Scripted(Script::Corners),
            name: "corners",
            aim: "each pair of edge cells, and each letter",
            default_size: CORNERS_SIZE,
            full_sizes: &[CORNERS_SIZE],
        },
        Shape {
            kind: VmKind::Scripted(Script::ExactSum),
            name: "exact-sum",
            aim: "the largest sum, to its last digit",
            default_size: LONGEST + 5,
            full_sizes: &[LONGEST + 5],
        },
        Shape {
            kind: VmKind::Scripted(Script::EveryCell),
            name: "every-cell",
            aim: "a million cells changed, and then cleared",
            default_size: LONGEST + 2003,
            full_sizes: &[LONGEST + 2003],
        },
        Shape {
            kind: VmKind::Scripted(Script::StaleCells),
            name: "stale-cells",
            aim: "cells left alone for some 256 messages",
            default_size: STALE_CELLS_SIZE,
            full_sizes: &[STALE_CELLS_SIZE],
        },
    ];

    fn generate(kind: VmKind, seed: u64, size: u64) -> impl Iterator<Item = VmItem> + Clone {
        let mut rng = Rng::new(seed);
        let home = rng.between(1, i64::from(LAST_CELL) - 9);
        if let VmKind::Scripted(script) = kind {
            return Items::Scripted(script.items(home as u32, size));
        }
        Items::Random(Generator {
            kind,
            rng,
            home,
            recent: [home; 4],
            left_for_later_messages: size,
            left_in_program: 0,
            left_unused: 0,
        })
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
    /// These three count the words that are still to be written. A program includes its HALT.
    left_for_later_messages: u64,
    left_in_program: u64,
    left_unused: u64,
}

impl Iterator for Generator {
    type Item = VmItem;

    fn next(&mut self) -> Option<VmItem> {
        if self.left_in_program == 0 {
            if self.left_unused > 0 {
                self.left_unused -= 1;
                return Some(VmItem::Unused(self.unused_word()));
            }
            if self.left_for_later_messages == 0 {
                return None;
            }
            self.start_message();
        }
        let item = self.instruction();
        self.left_in_program -= item.size();
        Some(item)
    }
}

impl Generator {
    fn start_message(&mut self) {
        let most = self.left_for_later_messages.min(LONGEST) as i64;
        let words = match self.kind {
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
        // ADD and PRINT have even sizes and HALT has one word, so a program's size is odd.
        self.left_in_program = if program.is_multiple_of(2) { program - 1 } else { program };
        self.left_unused = words - self.left_in_program;
        self.left_for_later_messages -= words;
    }

    fn unused_word(&mut self) -> i32 {
        if self.kind == VmKind::LongestText {
            return self.rng.between(-MAX_WORD, -1_000_000_000) as i32;
        }
        let any = self.rng.between(-MAX_WORD, MAX_WORD) as i32;
        let limit = self.rng.near_limit(-MAX_WORD, MAX_WORD) as i32;
        self.rng.pick(&[ADD, PRINT, HALT, 1, any, limit])
    }

    /// An ADD takes four words and a PRINT two, and each must leave one for HALT.
    fn instruction(&mut self) -> VmItem {
        let wants_add = match self.kind {
            VmKind::LargeSums => self.left_in_program > 6,
            VmKind::LongestOutput => false,
            _ => self.rng.one_in(2),
        };
        if wants_add && self.left_in_program > 4 {
            self.add()
        } else if self.left_in_program > 2 {
            self.print()
        } else {
            VmItem::Run(Instruction::Halt)
        }
    }

    fn add(&mut self) -> VmItem {
        let one = self.cell();
        let other = self.cell();
        let most = i64::from(MAX_AMOUNT);
        let mut first = one.min(other);
        let mut last = one.max(other);
        if self.kind == VmKind::LargeSums {
            first = self.home;
            last = self.home;
        }
        let amount = match self.kind {
            VmKind::LargeSums => most,
            VmKind::Limits => self.rng.near_limit(-most, most),
            VmKind::Zeros => self.rng.pick(&[-26, -1, 0, 1, 26]),
            _ => self.rng.between(-most, most),
        };
        self.recent = [first, last + 1, self.recent[0], self.recent[1]];
        add(first as u32, last as u32, amount as i32)
    }

    fn print(&mut self) -> VmItem {
        let cell = match self.kind {
            // The first PRINT reads the largest difference, and the last one the most negative.
            VmKind::LargeSums if self.left_in_program >= 5 => self.home,
            VmKind::LargeSums => self.home + 1,
            _ if self.rng.one_in(4) => self.cell(),
            _ => self.rng.pick(&self.recent),
        };
        print(cell.clamp(1, LAST_CELL.into()) as u32)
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
