//! Converts words that are known to be an optional sign and digits, reading back from their ends.

use fearless_simd::{i8x64, i16x32, i32x8, i32x16, prelude::*, u16x32, u64x8};

use super::block::BEHIND;
use crate::stream::token::parse_number;

/// A word of more than seven digits comes out as this or more, so that it can be told apart.
pub(crate) const LONG: i32 = 10_000_000;

/// The values of eight words, from the last eight bytes of each.
///
/// The bytes are reversed, so that the last digit comes first. For the tail `"9 18 -25"`:
///
/// ```text
/// bytes      5  2  -  ␣  8  1  ␣  9
/// others    00 00 FF FF 00 00 FF 00   bytes that are not digits
/// borrowed  FF FF FE FF 00 00 FF 00   others - 1: the borrow runs as far as the first FF
/// digits     5  2  0  0  0  0  0  0   borrowed & !others keeps this word's digits alone
/// ```
///
/// Of the bytes that are not digits, only the first has a 0 bit in `borrowed`. So `minuses &
/// !borrowed` finds this word's own sign, and not that of an earlier word.
#[inline(always)]
pub(crate) fn short_numbers<S: Simd>(simd: S, tails: &[u64; 8]) -> i32x8<S> {
    // As `i8`, all separators and signs are less than the digits.
    let bytes = u64x8::load_array_ref(simd, tails).swap_bytes().bitcast::<i8x64<S>>();
    let others = bytes.simd_lt(b'0' as i8).to_vector().bitcast::<u64x8<S>>();
    let minuses = bytes.simd_eq(b'-' as i8).to_vector().bitcast::<u64x8<S>>();
    let borrowed = others - 1;
    // A word that fills all eight bytes may go on before them, and must come out as `LONG` or more.
    // Setting the lowest bit of its eighth digit ensures that even if the digit is 0.
    let digits = ((bytes & 15).bitcast::<u64x8<S>>() | 1 << 56) & borrowed & !others;
    let positive = (minuses & !borrowed).simd_eq(0).to_vector().bitcast::<i32x16<S>>();

    // Neighbouring lanes merge three times: [4, 3, 2, 1, 0...] -> [34, 12, 0...] -> [1234, 0] ->
    // 1234. In the first merge, the bytes [4, 3] times 256 + 10 have 4 + 3 × 10 as their high byte.
    let one_and = |weight: i32| i32x16::splat(simd, weight << 16 | 1).bitcast::<i16x32<S>>();
    let twos = (digits.bitcast::<u16x32<S>>() * (1 << 8 | 10)) >> 8;
    let fours = twos.bitcast::<i16x32<S>>().pairwise_dot_product(one_and(100));
    // `positive` is all ones or 0, so this is -1 - !x, which is x, or else 0 - x.
    let (first, second) = (positive - (fours ^ positive)).split();
    first.saturating_narrow(second).pairwise_dot_product(one_and(10_000).split().0)
}

/// The value of the word of eight digits or more that `text` ends in, unless it is too long.
///
/// If `text` ends in `"42 7 -1234567890"`, `high` is `"42 7 -12"` and `low` is
/// `"34567890"`. The last byte of `high` that is no digit is the `-`, so `stop` is 5, and
/// bytes 0 to 5 are masked off.
#[inline(always)]
pub(crate) fn long_number(text: &[u8]) -> Option<i64> {
    let tail: &[u8; BEHIND] = text.last_chunk()?;
    let both = u128::from_le_bytes(*tail);
    let high = both as u64;
    let low = (both >> 64) as u64;
    // Of the bytes that can be in or just before a number, only digits have bit 4 and not bit 7.
    let Some(stop) =
        ((!high | high >> 3) & 0x1010_1010_1010_1010).checked_ilog2().map(|bit| bit / 8)
    else {
        // The word has 16 digits or more, as only one with leading zeros can and be valid.
        let length = text.iter().rev().take_while(|byte| is_digit_or_sign(**byte)).count();
        return parse_number(&text[text.len() - length..]).ok();
    };
    let magnitude = eight_digits(high & !0xFF << (8 * stop)) * 100_000_000 + eight_digits(low);
    Some(if tail[stop as usize] == b'-' { -magnitude } else { magnitude })
}

#[inline(always)]
pub(crate) fn is_digit_or_sign(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'+' | b'-')
}

/// The value of eight digits, the first in the lowest byte. Each multiplication merges neighbours:
/// [1, 2, 3, 4, 5, 6, 7, 8] -> [12, 34, 56, 78] -> [1234, 5678] -> 12345678.
#[inline(always)]
fn eight_digits(digits: u64) -> i64 {
    let twos = (digits & 0x0F0F_0F0F_0F0F_0F0F).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (twos & 0x00FF_00FF_00FF_00FF).wrapping_mul(100 << 16 | 1) >> 16;
    ((fours & 0x0000_FFFF_0000_FFFF).wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
