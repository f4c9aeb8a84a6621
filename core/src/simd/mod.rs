//! The vector path: it skips ahead in a slice, doing in bulk what the byte path would.
//!
//! It never reports a fault. It stops in front of anything that it does not know to be
//! valid. The byte path then takes that one token, and the vector path is tried again. So errors
//! and their places come from one piece of code.
//!
//! Start with `block.rs` and `plang.rs`. The other two formats get their numbers from `batch.rs`
//! and `digits.rs`, and `cube.rs` prints with `line.rs`.
//!
//! Everything here is `inline(always)`, since only inlined code gets the instruction set that
//! `dispatch!` chose.

mod batch;
mod block;
mod cube;
mod cursor;
mod digits;
mod line;
mod line_starts;
mod plang;
#[cfg(test)]
mod tests;
mod vm;

use core::slice::Iter;

pub(crate) use cursor::{Bulk, Cursor};

use crate::stream::{Stream, Token};

/// A try has a cost even if it takes nothing. So after one that takes less than a block, this many
/// bytes are left to the byte path.
const PAUSE: usize = 512;

/// The offset in a call's input from which the vector path may be tried.
pub(crate) struct NextTry(usize);

impl NextTry {
    pub(crate) const FIRST: Self = Self(block::BEHIND);

    /// Decodes what it can of the `unread` end of `input`, which may be nothing.
    #[inline(always)]
    pub(crate) fn skip_ahead<'a>(
        &mut self,
        stream: &mut Stream,
        rules: &mut impl Bulk,
        input: &'a [u8],
        unread: &mut Iter<'a, u8>,
        output: &mut [u8],
        written: &mut usize,
    ) {
        let read = input.len() - unread.len();
        // The tricks that read several bytes as one number assume little-endian order.
        if cfg!(target_endian = "little")
            && read >= self.0
            && stream.token.is_empty()
            && unread.len() > block::BLOCK
            && output.len() - *written >= line::LINE
            && stream.normaliser.is_idle_before(input[read])
        {
            let Token { start: place, lines, .. } = stream.token;
            let mut cursor = Cursor { input, read, output, written: *written, place, lines };
            rules.decode_in_bulk(&mut cursor);
            // The normaliser has not seen the last byte. If that is the CR of a CR NUL, it would
            // take the NUL for text, so the NUL is skipped here.
            cursor.read += usize::from(input[cursor.read - 1..].starts_with(b"\r\0"));
            if cursor.read - read < block::BLOCK {
                self.0 = cursor.read + PAUSE;
            }
            *unread = input[cursor.read..].iter();
            *written = cursor.written;
            stream.token.start = cursor.place;
            stream.token.lines = cursor.lines;
        }
    }
}
