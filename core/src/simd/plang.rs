//! `plang` in bulk, with a quick loop for plain pairs and a slower one for all other valid text.

use fearless_simd::{Level, dispatch, i8x64, prelude::*, u8x32, u8x64, u16x32};

use super::block::{BLOCK, Block, LineEnds, blocks};
use super::cursor::{Bulk, Cursor};
use super::pack::compress;
use crate::plang::rules::PlangRules;
use crate::stream::normalise::NO_BREAK_SPACE;

/// How many blocks go through `mixed` before `pairs` is tried again. A failed try is costly.
const STRETCH: usize = 16;
/// The bytes that `pairs` takes in one turn. Most lines fit, which makes its branches predictable.
const STRIDE: usize = 2 * BLOCK;

impl Bulk<()> for PlangRules {
    fn decode_in_bulk(&mut self, _: &mut (), cursor: &mut Cursor<'_>) {
        dispatch!(Level::new(), simd => decode(simd, cursor));
    }
}

#[inline(always)]
fn decode<S: Simd>(simd: S, cursor: &mut Cursor<'_>) {
    loop {
        pairs(simd, cursor);
        if !mixed(simd, cursor) {
            return;
        }
    }
}

/// Takes lines as the statement writes them: nothing but pairs of a `p` and a printable byte.
#[inline(always)]
pub(crate) fn pairs<S: Simd>(simd: S, cursor: &mut Cursor<'_>) {
    let both = |p: u8, other: u8| {
        u16x32::splat(simd, u16::from_le_bytes([p, other])).bitcast::<i8x64<S>>()
    };
    // Adding 15 turns `p` (112) into 127, the largest `i8`. So one signed comparison finds both an
    // even byte that is not `p` and an odd byte that is below a space or not ASCII.
    let bias = both(127 - b'p', 0);
    let least = both(127, b' ');
    let mut input = &cursor.input[cursor.read..];
    let mut room = &mut cursor.output[cursor.written..];
    let mut lines = 0;
    let mut after_line = 0;
    while let Some(window) = input.first_chunk::<{ STRIDE + 2 }>()
        && let Some(letters) = room.first_chunk_mut::<{ STRIDE / 2 }>()
    {
        let mut others = 0;
        for half in 0..2 {
            let bytes = u8x64::from_slice(simd, &window[half * BLOCK..][..BLOCK]);
            // Read as a 16-bit lane, a pair has its letter in the high byte.
            let (low, high) = (bytes.bitcast::<u16x32<S>>() >> 8).split();
            rot13(low.relaxed_narrow(high)).store_array(&mut letters.as_chunks_mut().0[half]);
            let mask = (bytes.cast_signed() + bias).simd_lt(least).to_bitmask();
            others |= u128::from(mask) << (half * BLOCK);
        }
        if others == 0 {
            input = &input[STRIDE..];
            room = &mut room[STRIDE / 2..];
            continue;
        }
        // The first other byte must be a line end, and must not come straight after a `p`.
        let end = others.trailing_zeros() as usize;
        let line_end = match window[end..] {
            _ if end % 2 == 1 => break,
            // A run of blank lines is quicker in `mixed`, which takes many at once.
            _ if end == 0 && !window[..3].contains(&b'p') => break,
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => break,
        };
        letters[end / 2] = b'\n';
        input = &input[end + line_end..];
        room = &mut room[end / 2 + 1..];
        lines += 1;
        after_line = input.len();
    }
    let unused = room.len();
    cursor.written = cursor.output.len() - unused;
    let lines = LineEnds::ending_before(cursor.input.len() - after_line, lines);
    cursor.advance(cursor.input.len() - input.len(), lines);
}

/// Takes blocks that may also have bare spaces, accents and any line ends. Returns true if it took
/// a whole stretch, and so met neither a fault nor the end of a slice.
#[inline(always)]
fn mixed<S: Simd>(simd: S, cursor: &mut Cursor<'_>) -> bool {
    let mut at = cursor.read;
    let mut written = cursor.written;
    let mut lines = LineEnds::default();
    let mut p_carry = 0;
    let mut last_dropped = 0;
    for block in blocks(simd, cursor.input, at).take(STRETCH) {
        let Some(room) = cursor.output[written..].first_chunk_mut() else { break };
        // Setting bit 5 turns capitals into small letters.
        let lower = Block { bytes: block.bytes | 0x20, ..block };
        let ps = leading_ps(lower.is(b'p').to_bitmask() & !p_carry);
        let after_p = ps << 1 | p_carry;
        let letters = lower.is_within(b'a', b'z').to_bitmask();
        let mut ends = block.is(b'\n').to_bitmask();
        let mut dropped = ps;
        let mut bytes = block.bytes;
        // As `i8`, the bytes below a space include all that are not ASCII. Most blocks have only LF.
        if block.bytes.cast_signed().simd_lt(b' ' as i8).to_bitmask() != ends {
            if block.has_rare_byte() {
                break;
            }
            // Of each of these pairs the first byte is dropped, and the second stands for both.
            let pairs =
                block.starts(*b"\r\n") | block.starts(*b"\r\0") | block.starts(NO_BREAK_SPACE);
            let other_ends = block.is(b'\r') | block.ends(*b"\r\0");
            dropped |= pairs.to_bitmask();
            ends |= other_ends.to_bitmask();
            bytes = block.ends(NO_BREAK_SPACE).select(u8x64::splat(simd, b' '), bytes);
            bytes = other_ends.select(u8x64::splat(simd, b'\n'), bytes);
        }
        // The two faults are a letter with no `p`, and a line end after one.
        if (letters & !(ps | after_p)) | (ends & after_p) != 0 {
            break;
        }
        let (low, high) = bytes.split();
        written += compress(rot13(low).combine(rot13(high)), !dropped, room);
        lines.add(at, ends & !dropped);
        p_carry = ps >> 63;
        last_dropped = dropped >> 63;
        at += BLOCK;
    }
    let took_all = at == cursor.read + STRETCH * BLOCK;
    cursor.written = written;
    // If the last byte was dropped, it belongs with the next one, so it is left unread.
    cursor.advance(at - last_dropped as usize, lines);
    took_all
}

/// Of a mask of `p`s, those that lead a pair: the first, third, fifth... of each run.
///
/// ```text
/// text         pppa pppb
/// ps           111001110
/// even_starts  100000000   runs that start at an even bit
/// odd_runs     000001110   adding a run's first bit carries through the run and clears it
/// result       101001010   the even bits of even runs, and the odd bits of odd runs
/// ```
#[inline(always)]
fn leading_ps(ps: u64) -> u64 {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let even_starts = ps & !(ps << 1) & EVEN;
    let odd_runs = ps & ps.wrapping_add(even_starts);
    ps & (odd_runs ^ EVEN)
}

#[inline(always)]
fn rot13<S: Simd>(bytes: u8x32<S>) -> u8x32<S> {
    // This turns `a` and `A` into -128, the least `i8`, `n` into -115 and `z` into -103. So one
    // comparison checks both ends of a range. Every letter then loses 13, and `a` to `m` gain 26.
    let letter = ((bytes | 0x20) + (128 - b'a')).cast_signed();
    let first_half = letter.simd_lt(i8::MIN + 13);
    let any = letter.simd_lt(i8::MIN + 26);
    bytes + ((first_half.to_vector() & 26) - (any.to_vector() & 13)).cast_unsigned()
}
