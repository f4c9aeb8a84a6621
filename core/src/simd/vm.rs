//! `vm` in bulk.

use fearless_simd::prelude::*;

use super::Run;
use super::batch::{Batch, blanks};
use super::block::{BLOCK, Block, Lines};
use crate::CTRL_Z;
use crate::token::Cut;
use crate::vm::{ADD, Memory, Messages, Next, PRINT, letter};

#[inline(always)]
pub fn decode<S: Simd, M: Memory + ?Sized>(simd: S, run: &mut Run<'_>, messages: &mut Messages<'_, M>) {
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
fn take_one<M: Memory + ?Sized>(number: i64, run: &mut Run<'_>, messages: &mut Messages<'_, M>) -> Option<()> {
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
fn take_many<M: Memory + ?Sized>(numbers: &[i32], run: &mut Run<'_>, messages: &mut Messages<'_, M>) -> usize {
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
    let mut room = run.output[run.written..].iter_mut();
    let mut rest = numbers;
    loop {
        match *rest {
            [PRINT, cell, ref after @ ..] if fits(Next::PrintedCell, cell) => {
                let Some(slot) = room.next() else { break };
                *slot = letter(memory.difference(cell as u32));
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
    let unused = room.len();
    run.written = run.output.len() - unused;
    numbers.len() - rest.len()
}

/// Takes up to `most` words of any spelling, and returns their count.
#[inline(always)]
fn skip<S: Simd>(simd: S, run: &mut Run<'_>, most: u32) -> u32 {
    let (mut words, mut end, mut at, mut ink_carry) = (0, run.read, run.read, 0);
    while words < most
        && let Some(block) = Block::at(simd, run.input, at)
        && !block.is(CTRL_Z).any_true()
    {
        let blanks = blanks(block, Cut::Word) | block.no_break_spaces();
        let mut ends = blanks & (!blanks << 1 | ink_carry);
        ink_carry = !blanks >> 63;
        while ends.count_ones() > most - words {
            ends ^= 1 << ends.ilog2();
        }
        words += ends.count_ones();
        end = ends.checked_ilog2().map_or(end, |last| at + last as usize);
        at += BLOCK;
    }
    run.advance(end, Lines::of(simd, run.input, run.read, end));
    words
}
