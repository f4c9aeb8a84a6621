//! `vm` in bulk.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch::Batch;
use super::block::{BLOCK, LineEnds, blocks};
use super::cursor::{Bulk, Cursor};
use crate::fault::Field;
use crate::stream::{LineStarts, TokenKind};
use crate::vm::layout::LinesSeen;
use crate::vm::machine::{ADD, PRINT, letter};
use crate::vm::memory::{LAST_CELL, Memory};
use crate::vm::rules::{AMOUNTS, FIRST_CELLS, PRINTED_CELLS, VmRules};

/// Differences are kept until this many can be turned into letters at once, in vectors.
const LETTERS: usize = 1024;

impl<M: Memory + ?Sized> Bulk<&mut M> for VmRules {
    fn decode_in_bulk(&mut self, memory: &mut &mut M, cursor: &mut Cursor<'_>) {
        dispatch!(Level::new(), simd => decode(simd, cursor, self, *memory));
    }
}

/// Runs each batch in bulk where it can. A count, a HALT, a word whose line may show a wrong count,
/// or an instruction that is cut in two by the end of the batch goes to the rules word by word.
#[inline(always)]
fn decode<S: Simd, M: Memory + ?Sized>(
    simd: S,
    cursor: &mut Cursor<'_>,
    rules: &mut VmRules,
    mut memory: &mut M,
) {
    let mut batch = Batch::new();
    let mut differences = [0; LETTERS];
    loop {
        if rules.next == Field::Unused {
            rules.count_down(skip(simd, cursor, rules.left, rules.layout));
        }
        batch.fill(simd, cursor, TokenKind::Word);
        let mut words = 0;
        loop {
            words += take_many(&batch, words, &mut differences, cursor, rules, memory);
            if let Some(number) = batch.number(words, cursor)
                && let Ok(number) = i32::try_from(number)
                && cursor.take_word(rules, &mut memory, |rules| {
                    rules.on_number(number, batch.line_starts.of(words))
                })
            {
                words += 1;
            } else {
                break;
            }
        }
        if !batch.consume(simd, cursor, words) {
            return;
        }
    }
}

/// Takes whole ADDs and PRINTs, or the words after HALT, from the batch's word `first` on. Returns
/// the count of words.
#[inline(always)]
fn take_many<M: Memory + ?Sized>(
    batch: &Batch,
    first: usize,
    differences: &mut [i32; LETTERS],
    cursor: &mut Cursor<'_>,
    rules: &mut VmRules,
    memory: &mut M,
) -> usize {
    let numbers = &batch.short_numbers()[first..];
    let up_to = |most: u32| first..first + numbers.len().min(most as usize);
    let lines = &batch.line_starts;
    let words = match rules.next {
        _ if numbers.is_empty() => return 0,
        Field::Opcode if rules.layout.on_opcode(lines.of(first)).is_ok() => {
            // One word must be left for HALT.
            let words = up_to(rules.left - 1);
            let is_watched = rules.layout == LinesSeen::LoneCount;
            let most = if is_watched { lines.before_lone_word(words) } else { words.len() };
            instructions(&numbers[..most], differences, cursor, memory)
        }
        Field::Unused if rules.layout.is_settled() => up_to(rules.left).len(),
        Field::Unused if rules.layout == LinesSeen::LoneCount => {
            lines.before_line_start(up_to(rules.left))
        }
        _ => return 0,
    };
    rules.count_down(words as u32);
    words
}

/// Runs the valid ADDs and PRINTs at the start of `numbers`, and returns the count of their words.
#[inline(always)]
fn instructions(
    numbers: &[i32],
    differences: &mut [i32; LETTERS],
    cursor: &mut Cursor<'_>,
    memory: &mut (impl Memory + ?Sized),
) -> usize {
    let room = &mut cursor.output[cursor.written..];
    // A letter takes two words of input. With the input cut to fit, the loop need not
    // check for room.
    let numbers = &numbers[..numbers.len().min(2 * room.len().min(LETTERS))];
    let mut rest = numbers;
    let mut count = 0;
    loop {
        match *rest {
            [PRINT, cell, ref after @ ..] if PRINTED_CELLS.contains(&cell) => {
                differences[count % LETTERS] = memory.difference(cell as u32);
                rest = after;
                count += 1;
            }
            [ADD, first, last, amount, ref after @ ..]
                if FIRST_CELLS.contains(&first)
                    && (first..=LAST_CELL as i32).contains(&last)
                    && AMOUNTS.contains(&amount)
                    && memory.add(first as u32, last as u32, amount).is_ok() =>
            {
                rest = after;
            }
            _ => break,
        }
    }
    room.iter_mut().zip(&differences[..count]).for_each(|(slot, &each)| *slot = letter(each));
    cursor.written += count;
    numbers.len() - rest.len()
}

/// Skips up to `most` words after HALT, which may be any text, and returns their count. Until the
/// `layout` is settled, it keeps to the line of HALT.
#[inline(always)]
fn skip<S: Simd>(simd: S, cursor: &mut Cursor<'_>, most: u32, layout: LinesSeen) -> u32 {
    let is_watched = layout == LinesSeen::LoneCount;
    if !layout.is_settled() && (!is_watched || cursor.lines.starts_line()) {
        return 0;
    }
    let mut words = 0;
    let mut at = cursor.read;
    let mut non_space_carry = 0;
    // The cursor will stop at the highest bit of this mask, in the block at this offset.
    let mut last_ends = (cursor.read, 1);
    let mut is_one_line = true;
    for block in blocks(simd, cursor.input, cursor.read) {
        // Most blocks have no byte below a space, which as `i8` includes all that are not ASCII.
        let separators = if !block.bytes.cast_signed().simd_lt(b' ' as i8).any_true() {
            block.is(b' ').to_bitmask()
        } else if block.has_rare_byte()
            || block.ends(*b"\r\0").any_true()
            || (is_watched && block.line_ends() != 0)
        {
            break;
        } else {
            is_one_line = false;
            block.separators(TokenKind::Word)
        };
        let ends = separators & (!separators << 1 | non_space_carry);
        non_space_carry = !separators >> 63;
        if words + ends.count_ones() >= most {
            // Keep only the end of the last word. For the second of 0110100, clearing the first
            // bit leaves 0010100, and `x & -x` keeps the first of those, 0010000.
            let ends = (words + 1..most).fold(ends, |ends, _| ends & (ends - 1));
            words = most;
            last_ends = (at, ends & ends.wrapping_neg());
            break;
        }
        // Stop at a block with no word end, so that long whitespace is not rescanned
        // by every batch.
        if ends == 0 {
            break;
        }
        words += ends.count_ones();
        last_ends = (at, ends);
        at += BLOCK;
    }
    let end = last_ends.0 + last_ends.1.ilog2() as usize;
    let lines = if is_one_line { LineEnds::default() } else { cursor.lines_before(simd, end) };
    cursor.advance(end, lines);
    if words > 0 {
        // No rule asks whether an unused word that was skipped started its line.
        cursor.lines = LineStarts(0);
    }
    words
}
