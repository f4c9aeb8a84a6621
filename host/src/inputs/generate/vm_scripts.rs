//! The `vm` shapes that reach the statement's limits by construction, whatever the seed.

use std::iter::repeat_n;

use decifra_core::vm::{Instruction, MAX_AMOUNT, MAX_WORDS};

use super::shape::repeated;
use crate::inputs::items::{Item, VmItem, add, print};
use crate::inputs::statement::limits::{LAST_CELL, MAX_WORD};

const HALT: VmItem = VmItem::Run(Instruction::Halt);
/// The words of `corners`, once round.
pub const CORNERS_SIZE: u64 = 6452;
/// The words of `stale-cells`, once round.
pub const STALE_CELLS_SIZE: u64 = 283;

#[derive(Clone, Copy, PartialEq)]
pub enum Script {
    Corners,
    ExactSum,
    EveryCell,
    StaleCells,
}

impl Script {
    /// The script's messages, repeated or cut short to have `size` words. `home` is any cell.
    pub fn items(self, home: u32, size: u64) -> impl Iterator<Item = VmItem> + Clone {
        // A long message is made shorter instead of being cut, so that it keeps its PRINTs.
        let words = size.min(MAX_WORDS.into()) as u32;
        let script = match self {
            Self::Corners => corners(home),
            Self::ExactSum => exact_sum(home, words),
            Self::EveryCell => every_cell(words),
            Self::StaleCells => stale_cells(home),
        };
        CutToSize {
            script: repeated(script.into_iter(), size),
            words_left: size,
            has_halted: false,
        }
    }
}

/// The start of an endless script, with its last message ended in time.
#[derive(Clone)]
struct CutToSize<S> {
    script: S,
    words_left: u64,
    /// Whether the last message has got its HALT early, so that the words left are unused ones.
    has_halted: bool,
}

impl<S: Iterator<Item = VmItem>> Iterator for CutToSize<S> {
    type Item = VmItem;

    fn next(&mut self) -> Option<VmItem> {
        if self.words_left == 0 {
            return None;
        }
        let mut item = if self.has_halted { VmItem::Unused(1) } else { self.script.next()? };
        // An instruction must leave a word for HALT.
        if matches!(item, VmItem::Run(_)) && item.size() >= self.words_left {
            self.has_halted = true;
            item = HALT;
        }
        self.words_left -= item.size();
        Some(item)
    }
}

/// An ADD between each two edges of the memory or of a type. The message after it prints the same
/// cells, which must have been cleared. Then come each letter, and each limit of a word.
fn corners(home: u32) -> Vec<VmItem> {
    let cells =
        [0, 1, 2, 255, 256, 32_767, 32_768, 65_535, 65_536, 1 << 19, LAST_CELL - 1, LAST_CELL];
    let just_past_cells = [3, 257, 32_769, 65_537, (1 << 19) + 1];
    let prints: Vec<_> = cells[1..].iter().chain(&just_past_cells).copied().map(print).collect();
    let mut items = Vec::new();
    for (index, &first) in cells.iter().enumerate() {
        for &last in &cells[index..] {
            // The sign alternates, so that each end of a range is seen as a letter too.
            let amount = if (first + last) % 2 == 0 { 999 } else { -999 };
            items.push(add(first, last, amount));
            for _message in 0..2 {
                items.extend(&prints);
                items.push(HALT);
            }
        }
    }
    for amount in (-53..=53).chain([-MAX_AMOUNT, MAX_AMOUNT]) {
        items.extend([add(home, home, amount), print(home), print(home + 1), HALT]);
    }
    items.extend([HALT, VmItem::Unused(MAX_WORD as i32), VmItem::Unused(-MAX_WORD as i32), HALT]);
    items.extend([add(LAST_CELL, LAST_CELL, 1), print(LAST_CELL), HALT]);
    items
}

/// One cell gets all that a message can add, less 1, so that no rounding can leave it right.
fn exact_sum(home: u32, words: u32) -> Vec<VmItem> {
    let adds = repeat_n(add(home, home, MAX_AMOUNT), words.saturating_sub(8) as usize / 4);
    let end = [add(home, home, MAX_AMOUNT - 1), print(home), HALT, VmItem::Unused(0)];
    adds.chain(end).chain([print(home), print(home + 1), HALT]).collect()
}

/// Each ADD starts at a cell of its own, and they take the last cells down to nearly -10⁹, where a
/// small difference must still be seen. The second message prints cells from all over the memory.
fn every_cell(words: u32) -> Vec<VmItem> {
    let count = words.saturating_sub(12) / 4;
    let adds = (1..=count).map(|cell| add(cell, LAST_CELL, -MAX_AMOUNT));
    let end = [
        add(LAST_CELL, LAST_CELL, 7),
        print(LAST_CELL),
        print(LAST_CELL - 1),
        print(count.max(1)),
        HALT,
        VmItem::Unused(0),
    ];
    let cleared = (1..=1000).map(|part| print((count * part / 1000).max(1)));
    adds.chain(end).chain(cleared).chain([print(LAST_CELL), HALT]).collect()
}

/// Four cells are written, left alone for 254 to 257 messages, and then read. A solution that stamps
/// each cell with its message's number in one byte takes one of them for new.
fn stale_cells(home: u32) -> Vec<VmItem> {
    let cells = [0, 2, 4, 6].map(|offset| home + offset);
    let adds = cells.map(|cell| add(cell, cell, 1));
    let prints = cells.into_iter().flat_map(|cell| [print(cell), HALT]);
    adds.into_iter().chain(repeat_n(HALT, 1 + 254)).chain(prints).collect()
}
