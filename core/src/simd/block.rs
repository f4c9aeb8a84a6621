//! Classifies 64 bytes at a time, into masks with a bit for each byte.
//!
//! Bit 0 is the first byte. The examples in this module write masks with bit 0 on the left, so
//! that they line up with the text. A shift `<< 1` then moves each bit one place to the right.

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};

use crate::stream::TokenKind;
use crate::stream::normalise::{BOM, CTRL_Z, NO_BREAK_SPACE};

pub(crate) const BLOCK: usize = 64;
/// A word is read backwards from its end, so a block needs this many bytes in front of it.
pub(crate) const BEHIND: usize = 16;

/// A block with the bytes behind it and one byte ahead, so that no load needs a check of its own.
type Window = [u8; BEHIND + BLOCK + 1];

/// The blocks from `at` on, for as long as the input has a whole window around them.
#[inline(always)]
pub(crate) fn blocks<S: Simd>(
    simd: S,
    input: &[u8],
    at: usize,
) -> impl Iterator<Item = Block<'_, S>> {
    let mut rest = at.checked_sub(BEHIND).and_then(|start| input.get(start..)).unwrap_or_default();
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let window: &Window = rest.first_chunk()?;
            rest = &rest[BLOCK..];
            Some(Block { window, bytes: u8x64::from_slice(simd, &window[BEHIND..][..BLOCK]) })
        },
    )
}

#[derive(Clone, Copy)]
pub(crate) struct Block<'a, S: Simd> {
    pub(crate) window: &'a Window,
    pub(crate) bytes: u8x64<S>,
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    pub(crate) fn is(self, byte: u8) -> mask8x64<S> {
        self.bytes.simd_eq(byte)
    }

    /// The bytes from `first` to `last`. A lower byte wraps round, so one comparison is enough.
    #[inline(always)]
    pub(crate) fn is_within(self, first: u8, last: u8) -> mask8x64<S> {
        (self.bytes - first).simd_le(last - first)
    }

    /// The bytes that are in `set`. No two members of `set` may have the same low four bits.
    #[inline(always)]
    pub(crate) fn is_one_of<const N: usize>(self, set: [u8; N]) -> mask8x64<S> {
        // Each byte looks up its low four bits in a table, and is in the set if it finds itself.
        // For the set {0x09, 0x20}, entry 9 is 0x09: a tab (0x09) finds itself, and `9` (0x39) does
        // not. Unused entries are 0, except entry 0, which is 1 so that a NUL does not find itself.
        let mut table = [0; 16];
        table[0] = 1;
        for byte in set {
            table[usize::from(byte & 15)] = byte;
        }
        let table = u8x64::block_splat(u8x16::load_array(self.bytes.simd, table));
        table.swizzle_dyn_within_blocks(self.bytes & 15).simd_eq(self.bytes)
    }

    /// The first bytes of each `pair`.
    #[inline(always)]
    pub(crate) fn starts(self, [first, second]: [u8; 2]) -> mask8x64<S> {
        self.is(first) & self.shifted(BEHIND + 1).simd_eq(second)
    }

    /// The second bytes of each `pair`.
    #[inline(always)]
    pub(crate) fn ends(self, [first, second]: [u8; 2]) -> mask8x64<S> {
        self.shifted(BEHIND - 1).simd_eq(first) & self.is(second)
    }

    /// Returns true if the block has a Ctrl-Z, or what may be a BOM. They are left to the byte path.
    #[inline(always)]
    pub(crate) fn has_rare_byte(self) -> bool {
        (self.is(CTRL_Z) | self.is(BOM[0])).any_true()
    }

    /// The bytes that separate words. A test holds this to `TokenKind::is_separator`.
    #[inline(always)]
    pub(crate) fn separators(self, kind: TokenKind) -> u64 {
        let mut separators = self.is_one_of(*b" \t\n\x0B\x0C\r");
        if kind == TokenKind::Coordinate {
            separators |= self.is_one_of(*b",()");
        }
        // Without `black_box`, LLVM 22 splits the mask into its 64 bits and rebuilds it, slowly.
        let mut separators = core::hint::black_box(separators.to_bitmask());
        if self.bytes.cast_signed().simd_lt(0).any_true() {
            separators |= (self.starts(NO_BREAK_SPACE) | self.ends(NO_BREAK_SPACE)).to_bitmask();
        }
        separators
    }

    /// The last byte of each line: an LF, or a CR with no LF after it.
    #[inline(always)]
    pub(crate) fn line_ends(self) -> u64 {
        (self.is(b'\n') | (self.is(b'\r') & !self.shifted(BEHIND + 1).simd_eq(b'\n'))).to_bitmask()
    }

    /// The 64 bytes from `start` of the window: `BEHIND + 1` gives the byte after each one.
    #[inline(always)]
    fn shifted(self, start: usize) -> u8x64<S> {
        u8x64::from_slice(self.bytes.simd, &self.window[start..][..BLOCK])
    }
}

/// The line ends in a stretch of input.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineEnds {
    pub(crate) count: u64,
    /// The offset of the last block that had a line end, and the mask of its line ends.
    last: (usize, u64),
}

impl LineEnds {
    /// `count` line ends, of which the last is just before `start`.
    #[inline(always)]
    pub(crate) fn ending_before(start: usize, count: u64) -> Self {
        Self { count, last: (start - 1, count.min(1)) }
    }

    /// Adds the line `ends` of the block that starts `at` this offset.
    #[inline(always)]
    pub(crate) fn add(&mut self, at: usize, ends: u64) {
        self.count += u64::from(ends.count_ones());
        self.last = core::hint::select_unpredictable(ends != 0, (at, ends), self.last);
    }

    /// Where the line after the last end starts.
    #[inline(always)]
    pub(crate) fn last_start(self) -> Option<usize> {
        let (at, ends) = self.last;
        Some(at + ends.checked_ilog2()? as usize + 1)
    }
}
