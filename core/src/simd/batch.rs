//! Turns a few hundred words into numbers at once.

use fearless_simd::prelude::*;

use super::Run;
use super::block::{BEHIND, BLOCK, Block, Lines, below};
use super::digits::{LONG, is_of_number, long_number, short_numbers};
use crate::text::NO_BREAK_SPACE;
use crate::token::Cut;

/// A batch ends at this many words or bytes, so that it stays in the first-level cache.
const WORDS: usize = 512;
const BYTES: usize = 8192;
/// The most words that end in a block.
pub const BLOCK_WORDS: usize = BLOCK / 2;

/// A run of words that are all spelled as numbers.
pub struct Batch {
    count: usize,
    /// How far from the run's `read` each word ends, and how far all is known to be well spelled.
    ends: [u16; WORDS + BLOCK_WORDS],
    clean: usize,
    /// The last eight bytes of each word, or of what precedes it.
    tails: [u64; WORDS + BLOCK_WORDS],
    numbers: [i32; WORDS + BLOCK_WORDS],
}

impl Batch {
    #[inline(always)]
    pub fn new() -> Self {
        const ROOM: usize = WORDS + BLOCK_WORDS;
        Self { count: 0, ends: [0; ROOM], clean: 0, tails: [0; ROOM], numbers: [0; ROOM] }
    }

    /// Reads the words from the run's `read` on, without taking them.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, run: &Run<'_>, cut: Cut) {
        let (mut count, mut clean) = (0, 0);
        let (mut ink_carry, mut sign_carry) = (0, 0);
        while count < WORDS
            && clean < BYTES
            && let Some(block) = Block::at(simd, run.input, run.read + clean)
        {
            let digits = block.is_within(b'0', b'9').to_bitmask();
            let signs = block.is_one_of(*b"+-").to_bitmask();
            let mut blanks = blanks(block, cut);
            if digits | signs | blanks != u64::MAX {
                blanks |= block.no_break_spaces();
            }
            let after_ink = !blanks << 1 | ink_carry;
            let after_sign = signs << 1 | sign_carry;
            (ink_carry, sign_carry) = (!blanks >> 63, signs >> 63);

            let misspelled = !(digits | signs | blanks) | (signs & after_ink) | (after_sign & !digits);
            if misspelled != 0 {
                let good = misspelled.trailing_zeros() as usize;
                count = self.gather(block, blanks & after_ink & below(good), count, clean);
                clean += good;
                break;
            }
            count = self.gather(block, blanks & after_ink, count, clean);
            clean += BLOCK;
        }
        (self.count, self.clean) = (count, clean);

        let eights = self.tails.as_chunks().0.iter().zip(self.numbers.as_chunks_mut().0);
        for (tails, numbers) in eights.take(count.div_ceil(8)) {
            short_numbers(simd, tails).store_array(numbers);
        }
    }

    /// Notes the words with `ends` in a block, and returns the new count.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, block: Block<'_, S>, mut ends: u64, count: usize, at: usize) -> usize {
        let new = ends.count_ones() as usize;
        let (tails, places) = (&mut self.tails[count..][..BLOCK_WORDS], &mut self.ends[count..][..BLOCK_WORDS]);
        // In groups, writing junk past the last word: a loop of exactly `new` turns would mispredict.
        for group in [0..8, 8..16, 16..24, 24..32] {
            for word in group.clone() {
                let end = ends.trailing_zeros() as usize;
                tails[word] = block.window[BEHIND + end - 8..].first_chunk().map_or(0, |tail| u64::from_le_bytes(*tail));
                places[word] = (at + end) as u16;
                ends &= ends.wrapping_sub(1);
            }
            if new <= group.end {
                break;
            }
        }
        count + new
    }

    /// The words' values, with [`LONG`] or less for those of more than seven digits.
    #[inline(always)]
    pub fn short_numbers(&self) -> &[i32] {
        &self.numbers[..self.count]
    }

    /// The value of a word, if there is such a word and it is not too long.
    #[inline(always)]
    pub fn number(&self, index: usize, run: &Run<'_>) -> Option<i64> {
        match *self.short_numbers().get(index)? {
            ..=LONG => long_number(&run.input[..run.read + usize::from(self.ends[index])]),
            short => Some(short.into()),
        }
    }

    /// Takes the first `words` off the run, and says whether another batch is worth a try.
    #[inline(always)]
    pub fn take<S: Simd>(&self, simd: S, run: &mut Run<'_>, words: usize) -> bool {
        let end_of = |word: usize| run.read + usize::from(self.ends[word]);
        let taken = words.checked_sub(1).map_or(run.read, end_of);
        let limit = if words < self.count { end_of(words) } else { run.read + self.clean };
        // The blanks before the next word go too, but not half of a no-break space.
        let is_pending = |byte: &&u8| is_of_number(**byte) || **byte == NO_BREAK_SPACE[0];
        let end = limit - run.input[taken..limit].iter().rev().take_while(is_pending).count();
        let go_on = words == self.count && end > run.read;
        run.advance(end, Lines::of(simd, run.input, run.read, end));
        go_on
    }
}

/// The blanks of a block, but for the rare no-break spaces.
#[inline(always)]
pub fn blanks<S: Simd>(block: Block<'_, S>, cut: Cut) -> u64 {
    let white = block.is_one_of(*b" \t\r\n");
    if cut == Cut::Coordinate { white | block.is_one_of(*b",()") } else { white }.to_bitmask()
}

