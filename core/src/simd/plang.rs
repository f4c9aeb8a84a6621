//! `plang` in bulk.

use fearless_simd::{prelude::*, u8x32, u8x64, u16x32};

use super::Run;
use super::block::{BLOCK, Block, Lines};
use crate::CTRL_Z;
use crate::text::NO_BREAK_SPACE;

/// Blocks that go through `mixed` before `pairs` gets another try, which mispredicts if it fails.
const STRETCH: usize = 16;

#[inline(always)]
pub fn decode<S: Simd>(simd: S, run: &mut Run<'_>) {
    loop {
        pairs(simd, run);
        if !mixed(simd, run) {
            return;
        }
    }
}

/// Takes blocks that are 32 times a `p` and a printable byte, as inside the statement's lines.
#[inline(always)]
fn pairs<S: Simd>(simd: S, run: &mut Run<'_>) {
    let blocks = run.input[run.read..].as_chunks::<BLOCK>().0;
    let rooms = run.output[run.written..].as_chunks_mut().0;
    let mut count = 0;
    for (block, room) in blocks.iter().zip(rooms) {
        let pairs = u8x64::load_array_ref(simd, block).bitcast::<u16x32<S>>();
        let (ps, letters) = ((pairs & 0xDF).split(), (pairs >> 8).split());
        let (ps, letters): (u8x32<S>, u8x32<S>) = (ps.0.relaxed_narrow(ps.1), letters.0.relaxed_narrow(letters.1));
        if (ps.simd_eq(b'P') & letters.cast_signed().simd_gt(b' ' as i8 - 1)).any_false() {
            break;
        }
        rot13(letters).store_array(room);
        count += 1;
    }
    run.written += count * BLOCK / 2;
    run.advance(run.read + count * BLOCK, Lines::default());
}

/// Takes a stretch of blocks with anything but a fault or the end, and says if it took them all.
#[inline(always)]
fn mixed<S: Simd>(simd: S, run: &mut Run<'_>) -> bool {
    let (mut at, mut written, mut lines) = (run.read, run.written, Lines::default());
    let (mut p_carry, mut last_dropped) = (0, 0);
    let goal = at + STRETCH * BLOCK;
    while at < goal
        && let Some(block) = Block::at(simd, run.input, at)
        && let Some(room) = run.output[written..].first_chunk_mut::<BLOCK>()
    {
        let folded = Block { bytes: block.bytes | 0x20, ..block };
        let ps = leading_ps(folded.is(b'p').to_bitmask() & !p_carry);
        let after_p = ps << 1 | p_carry;
        let mut faults = folded.is_within(b'a', b'z').to_bitmask() & !(ps | after_p);
        let mut ends = block.is(b'\n').to_bitmask();
        let (mut bytes, mut dropped) = (block.bytes, ps);
        if block.is_one_of([b'\r', CTRL_Z]).any_true() | block.bytes.cast_signed().simd_lt(0).any_true() {
            // Of a CRLF or a no-break space the first byte is dropped, and the second stands for both.
            dropped |= (block.starts(*b"\r\n") | block.starts(NO_BREAK_SPACE)).to_bitmask();
            bytes = block.ends(NO_BREAK_SPACE).select(u8x64::splat(simd, b' '), bytes);
            bytes = block.is(b'\r').select(u8x64::splat(simd, b'\n'), bytes);
            ends |= block.is(b'\r').to_bitmask();
            faults |= block.is(CTRL_Z).to_bitmask();
        }
        if faults | (ends & after_p) != 0 {
            break;
        }
        written += keep(rot13(bytes), !dropped, room);
        lines.add(at, ends & !dropped);
        (p_carry, last_dropped) = (ps >> 63, dropped >> 63);
        at += BLOCK;
    }
    run.written = written;
    // A dropped byte means something only with the next one, so the last is left unread.
    run.advance(at - last_dropped as usize, lines);
    at == goal
}

/// Of a mask of `p`s, those that lead a pair: the first, third, fifth... of each run.
#[inline(always)]
fn leading_ps(ps: u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let even_starts = ps & !(ps << 1) & EVEN;
    // Adding a run's first bit carries through the run and clears it.
    let odd_runs = ps & ps.wrapping_add(even_starts);
    ps & (odd_runs ^ EVEN)
}

#[inline(always)]
fn rot13<S: Simd, V: SimdInt<S, Element = u8>>(bytes: V) -> V {
    let letter = (bytes | 0x20) - b'a';
    letter.simd_le(12).select(bytes + 13, letter.simd_le(25).select(bytes - 13, bytes))
}

/// Writes the `kept` bytes side by side, and returns their count.
#[inline(always)]
fn keep<S: Simd>(bytes: u8x64<S>, kept: u64, room: &mut [u8; BLOCK]) -> usize {
    bytes.compress(fearless_simd::mask8x64::from_bitmask(bytes.simd, kept)).store_array(room);
    kept.count_ones() as usize
}
