//! `vm` in bulk.

use fearless_simd::prelude::*;

use super::Run;
use super::batch::Batch;
use super::block::{BLOCK, Lines, blocks};
use crate::CTRL_Z;
use crate::token::Cut;
use crate::vm::{ADD, Memory, Messages, Next, PRINT, letter};

/// Differences are kept until this many can be turned into letters at once, in vectors.
const LETTERS: usize = 256;

#[inline(always)]
pub fn decode<S: Simd, M: Memory + ?Sized>(
    simd: S,
    run: &mut Run<'_>,
    messages: &mut Messages<'_, M>,
) {
    let mut batch = Batch::new();
    loop {
        if messages.parser.next == Next::Unused {
            let words = skip(simd, run, messages.parser.left);
            messages.parser.count_off(words);
        }
        batch.fill(simd, run, Cut::Word);
        let mut words = 0;
        loop {
            words += take_many(&batch.short_numbers()[words..], run, messages);
            match batch.number(words, run).and_then(|number| take_one(number, run, messages)) {
                Some(()) => words += 1,
                None => break,
            }
        }
        if !batch.take(simd, run, words) {
            return;
        }
    }
}

/// Takes one word as the byte-wise path does, unless it is a fault or the final `0`.
#[inline(always)]
fn take_one<M: Memory + ?Sized>(
    number: i64,
    run: &mut Run<'_>,
    messages: &mut Messages<'_, M>,
) -> Option<()> {
    let mut line = run.line()?;
    let before = messages.parser;
    let event = messages.parser.number(number);
    if event.and_then(|event| messages.run(event, &mut line)) != Ok(None) {
        messages.parser = before;
        return None;
    }
    run.written += line.length;
    Some(())
}

/// Takes whole ADDs and PRINTs, or the words after HALT, and returns the count of words.
#[inline(always)]
fn take_many<M: Memory + ?Sized>(
    numbers: &[i32],
    run: &mut Run<'_>,
    messages: &mut Messages<'_, M>,
) -> usize {
    let left = messages.parser.left as usize;
    let words = match messages.parser.next {
        // The last word is left for HALT.
        Next::Opcode => instructions(&numbers[..numbers.len().min(left - 1)], run, messages.memory),
        Next::Unused => numbers.len().min(left),
        _ => return 0,
    };
    messages.parser.count_off(words as u32);
    words
}

#[inline(always)]
fn instructions(numbers: &[i32], run: &mut Run<'_>, memory: &mut (impl Memory + ?Sized)) -> usize {
    let fits = |next: Next, number: i32| next.field().1.contains(&number.into());
    let room = &mut run.output[run.written..];
    let mut differences = [0; LETTERS];
    let most = room.len().min(LETTERS);
    let mut slots = differences[..most].iter_mut();
    let mut rest = numbers;
    loop {
        match *rest {
            [PRINT, cell, ref after @ ..] if fits(Next::PrintedCell, cell) => {
                let Some(slot) = slots.next() else { break };
                *slot = memory.difference(cell as u32);
                rest = after;
            }
            [ADD, first, last, amount, ref after @ ..]
                if fits(Next::FirstCell, first)
                    && fits(Next::LastCell { first: first as u32 }, last)
                    && fits(Next::Amount { first: 0, last: 0 }, amount)
                    && memory.add(first as u32, last as u32, amount).is_ok() =>
            {
                rest = after;
            }
            _ => break,
        }
    }
    let count = most - slots.len();
    room.iter_mut().zip(&differences[..count]).for_each(|(slot, &it)| *slot = letter(it));
    run.written += count;
    numbers.len() - rest.len()
}

/// Takes up to `most` words of any spelling, and returns their count.
#[inline(always)]
fn skip<S: Simd>(simd: S, run: &mut Run<'_>, most: u32) -> u32 {
    let (mut words, mut at, mut ink_carry) = (0, run.read, 0);
    let (mut last_ends, mut is_one_line) = ((run.read, 1), true);
    for block in blocks(simd, run.input, run.read) {
        if block.bytes.cast_signed().simd_lt(b' ' as i8).any_true() {
            if block.is(CTRL_Z).any_true() {
                break;
            }
            is_one_line = false;
        }
        let blanks = block.blanks(Cut::Word);
        let ends = blanks & (!blanks << 1 | ink_carry);
        ink_carry = !blanks >> 63;
        if words + ends.count_ones() >= most {
            let ends = (words + 1..most).fold(ends, |ends, _| ends & (ends - 1));
            (words, last_ends) = (most, (at, ends & ends.wrapping_neg()));
            break;
        }
        // Or a long run of blanks would be scanned again for each batch that takes some of it.
        if ends == 0 {
            break;
        }
        (words, last_ends) = (words + ends.count_ones(), (at, ends));
        at += BLOCK;
    }
    let end = last_ends.0 + last_ends.1.ilog2() as usize;
    run.advance(
        end,
        if is_one_line { Lines::default() } else { Lines::of(simd, run.input, run.read, end) },
    );
    words
}
