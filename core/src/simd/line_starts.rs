//! Which words of a batch start a line.

use core::ops::Range;

use crate::stream::LineStarts;

/// The bits of a window that are always whole, wherever it starts within a byte.
const WINDOW: usize = 120;

/// A bit for each word. Bit 0 is for the word before the batch, so that any two neighbours are the
/// [`LineStarts`] of the second.
pub(crate) struct LineStartBits([u8; 160]);

impl LineStartBits {
    /// There is room for this many words.
    pub(crate) const WORDS: usize = 8 * (size_of::<Self>() - size_of::<u128>()) - 1;

    #[inline(always)]
    pub(crate) fn new(first_word: LineStarts) -> Self {
        let mut bits = [0; _];
        bits[0] = first_word.0;
        Self(bits)
    }

    /// Marks the word after each of a block's `line_ends`. The block has the `word_ends` of the
    /// words from `first` on.
    #[inline(always)]
    pub(crate) fn mark(&mut self, mut line_ends: u64, word_ends: u64, first: usize) {
        while line_ends != 0 {
            let up_to_line_end = line_ends ^ (line_ends - 1);
            let bit = 1 + first + (word_ends & up_to_line_end).count_ones() as usize;
            self.0[bit / 8] |= 1 << (bit % 8);
            line_ends &= line_ends - 1;
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, word: usize) -> LineStarts {
        LineStarts(self.window(word) as u8 & 0b11)
    }

    /// How many of `words` come before the first that starts a line.
    #[inline(always)]
    pub(crate) fn before_line_start(&self, words: Range<usize>) -> usize {
        self.before(words, |window| window >> 1)
    }

    /// How many of `words` come before the first that stands alone on its line.
    #[inline(always)]
    pub(crate) fn before_lone_word(&self, words: Range<usize>) -> usize {
        self.before(words, |window| window >> 1 & window >> 2)
    }

    /// How many of `words`, taken in threes, come before the first three of which either the second
    /// or the third starts a line, but not both.
    #[inline(always)]
    pub(crate) fn before_split_case(&self, words: Range<usize>) -> usize {
        const EVERY_THIRD: u128 = (u128::MAX >> 2) / 0b111;
        self.before(words, |window| (window >> 2 ^ window >> 3) & EVERY_THIRD)
    }

    /// `found` turns a window into a mask of the words to stop at. It may look three bits ahead.
    #[inline(always)]
    fn before(&self, words: Range<usize>, found: impl Fn(u128) -> u128) -> usize {
        const STEP: usize = WINDOW - 3;
        let mut count = 0;
        while count < words.len() {
            let passed = found(self.window(words.start + count)).trailing_zeros() as usize;
            count += passed.min(STEP);
            if passed < STEP {
                break;
            }
        }
        count.min(words.len())
    }

    /// The bits from that of the word before `word` on.
    #[inline(always)]
    fn window(&self, word: usize) -> u128 {
        let bytes = self.0[word / 8..].first_chunk();
        bytes.map_or(0, |bytes| u128::from_le_bytes(*bytes)) >> (word % 8)
    }
}
