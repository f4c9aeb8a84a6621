//! Turns a few hundred words into numbers at once.

use core::ops::Range;

use fearless_simd::prelude::*;

use super::block::{BLOCK, LineEnds, blocks};
use super::cursor::Cursor;
use super::digits::{LONG, is_digit_or_sign, long_number, short_numbers};
use super::line_starts::LineStartBits;
use super::pack::{BLOCK_WORDS, gather};
use crate::stream::normalise::NO_BREAK_SPACE;
use crate::stream::{LineStarts, TokenKind};

/// A batch ends at this many words or blocks, so that it stays in the first-level cache.
const WORDS: usize = 1024;
const BLOCKS: usize = 128;
const ROOM: usize = WORDS + BLOCK_WORDS;
const _: () = assert!(ROOM <= LineStartBits::WORDS);

/// The numbers that come next in a cursor's input. Offsets count from the cursor's `read`.
pub(crate) struct Batch {
    count: usize,
    /// How many bytes hold nothing but numbers and separators, and the line ends among them.
    valid_bytes: usize,
    lines: LineEnds,
    pub(crate) line_starts: LineStartBits,
    /// For each block, the separators that end a word.
    ends: [u64; BLOCKS],
    /// The offset of each word's end. Few batches need these, so they are found on demand.
    offsets: [u16; ROOM],
    has_offsets: bool,
    /// The eight bytes before each end.
    tails: [u64; ROOM],
    numbers: [i32; ROOM],
}

impl Batch {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            count: 0,
            valid_bytes: 0,
            lines: LineEnds::default(),
            line_starts: LineStartBits::new(LineStarts::FIRST),
            ends: [0; _],
            offsets: [0; _],
            has_offsets: false,
            tails: [0; _],
            numbers: [0; _],
        }
    }

    /// Reads the next words without moving the cursor. It stops at the first invalid byte.
    ///
    /// ```text
    /// text             18 -5 7-1
    /// separators       001001000
    /// after_non_space  011011011
    /// invalid          000000010   a sign that does not start its word
    /// valid            111111100   the bits below the first invalid one
    /// ends             001001000   separators & after_non_space & valid
    /// ```
    #[inline(always)]
    pub(crate) fn fill<S: Simd>(&mut self, simd: S, cursor: &Cursor<'_>, kind: TokenKind) {
        let mut count = 0;
        let mut valid_bytes = 0;
        let mut lines = LineEnds::default();
        let mut non_space_carry = 0;
        let mut sign_carry = 0;
        self.line_starts = LineStartBits::new(cursor.lines);
        for (block, ends) in blocks(simd, cursor.input, cursor.read).zip(&mut self.ends) {
            let digits = block.is_within(b'0', b'9').to_bitmask();
            let mut signs = block.is(b'-').to_bitmask();
            let mut separators = block.is(b' ').to_bitmask();
            let mut line_ends = 0;
            // Most blocks have only digits, `-` and spaces. Look for other bytes only
            // if some remain.
            if digits | signs | separators != u64::MAX {
                line_ends = block.is(b'\n').to_bitmask();
                separators |= line_ends;
                if digits | signs | separators != u64::MAX {
                    signs |= block.is(b'+').to_bitmask();
                    separators = block.separators(kind);
                    line_ends = block.line_ends();
                }
            }
            let after_non_space = !separators << 1 | non_space_carry;
            let after_sign = signs << 1 | sign_carry;
            non_space_carry = !separators >> 63;
            sign_carry = signs >> 63;

            let invalid =
                !(digits | signs | separators) | (signs & after_non_space) | (after_sign & !digits);
            let valid = !invalid & invalid.wrapping_sub(1);
            *ends = separators & after_non_space & valid;
            if line_ends != 0 {
                lines.add(cursor.read + valid_bytes, line_ends & valid);
                self.line_starts.mark(line_ends & valid, *ends, count);
            }
            count += gather(block, *ends, &mut self.tails[count..]);
            valid_bytes += valid.count_ones() as usize;
            if invalid != 0 || count >= WORDS {
                break;
            }
        }
        self.count = count;
        self.valid_bytes = valid_bytes;
        self.lines = lines;
        self.has_offsets = false;

        let eights = self.tails.as_chunks().0.iter().zip(self.numbers.as_chunks_mut().0);
        for (tails, numbers) in eights.take(count.div_ceil(8)) {
            short_numbers(simd, tails).store_array(numbers);
        }
    }

    /// The words' values. For a longer word it is [`LONG`] or more, and ends in its last 7 digits.
    #[inline(always)]
    pub(crate) fn short_numbers(&self) -> &[i32] {
        &self.numbers[..self.count]
    }

    /// For each of `words`, the value of the digits before its last seven: 123 for 1234567890. It
    /// means something only for a [`LONG`] word, and is `LONG` itself if that has over 14 digits.
    #[inline(always)]
    pub(crate) fn high_parts<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        words: Range<usize>,
        cursor: &Cursor<'_>,
    ) -> [i32; N] {
        let mut tails = [0; N];
        let mut parts = [0; N];
        // From here, a word's end is the offset of the 8 bytes before its last 7.
        let input = &cursor.input[cursor.read - 7 - 8..];
        for (tail, &end) in tails.iter_mut().zip(&self.offsets()[words]) {
            *tail = input[end.into()..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        }
        for (tails, parts) in tails.as_chunks().0.iter().zip(parts.as_chunks_mut().0) {
            short_numbers(simd, tails).store_array(parts);
        }
        parts
    }

    /// The value of a word, if there is such a word and it is not too long.
    #[inline(always)]
    pub(crate) fn number(&mut self, word: usize, cursor: &Cursor<'_>) -> Option<i64> {
        match *self.short_numbers().get(word)? {
            LONG.. => long_number(&cursor.input[..cursor.read + self.offset(word)]),
            short => Some(short.into()),
        }
    }

    /// Moves the cursor past the first `words`. Returns true if another batch is worth a try.
    #[inline(always)]
    pub(crate) fn consume<S: Simd>(
        &mut self,
        simd: S,
        cursor: &mut Cursor<'_>,
        words: usize,
    ) -> bool {
        let all = words == self.count;
        let seen =
            &cursor.input[cursor.read..][..if all { self.valid_bytes } else { self.offset(words) }];
        // Pass the separators after them too, but stop in front of an unfinished word or an
        // unfinished no-break space.
        let pending = match seen.last() {
            Some(&byte) if byte == NO_BREAK_SPACE[0] => 1,
            _ => seen.iter().rev().take_while(|byte| is_digit_or_sign(**byte)).count(),
        };
        let end = cursor.read + seen.len() - pending;
        let go_on = all && end > cursor.read;
        cursor.advance(end, if all { self.lines } else { cursor.lines_before(simd, end) });
        cursor.lines = self.line_starts.of(words);
        go_on
    }

    /// Where a word ends.
    #[inline(always)]
    fn offset(&mut self, word: usize) -> usize {
        self.offsets()[word].into()
    }

    #[inline(always)]
    fn offsets(&mut self) -> &[u16; ROOM] {
        if !self.has_offsets {
            let mut offsets = self.offsets.iter_mut();
            for (index, &(mut ends)) in
                self.ends.iter().take(self.valid_bytes.div_ceil(BLOCK)).enumerate()
            {
                while ends != 0
                    && let Some(offset) = offsets.next()
                {
                    *offset = (index * BLOCK) as u16 + ends.trailing_zeros() as u16;
                    ends &= ends - 1;
                }
            }
            self.has_offsets = true;
        }
        &self.offsets
    }
}
