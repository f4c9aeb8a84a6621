//! The vector path: it skips ahead in a slice, doing in bulk what the byte path would.
//!
//! It never reports a fault. It stops in front of anything that it does not know to be
//! valid. The byte path then takes that one token, and the vector path is tried again. So errors
//! and their places come from one piece of code.
//!
//! Start with `block.rs`, `plang.rs` and `pack.rs`. The other two formats get their numbers from `batch.rs`
//! and `digits.rs`, and `cube.rs` prints with `line.rs`.
//!
//! Everything here is `inline(always)`, since only inlined code gets the instruction set that
//! `dispatch!` chose.

mod any;
mod batch;
mod block;
#[cfg(test)]
mod counts;
mod cube;
mod cursor;
mod digits;
mod line;
mod line_starts;
mod pack;
mod plang;
mod reciprocal;
#[cfg(test)]
mod tests;
mod vm;

use core::slice::Iter;

pub(crate) use cursor::Bulk;
use cursor::Cursor;

use crate::stream::{Stream, Token};

/// A try has a cost even if it takes nothing. So after one that takes less than a block, this many
/// bytes are left to the byte path.
const PAUSE: usize = 512;

/// The vector path for the input of one call.
pub(crate) struct Shortcut<'a> {
    input: &'a [u8],
    /// The offset from which it may be tried.
    next_try: usize,
}

impl<'a> Shortcut<'a> {
    pub(crate) fn new(input: &'a [u8]) -> Self {
        Self { input, next_try: block::BEHIND }
    }

    /// Decodes what it can of the `unread` end of the input, which may be nothing.
    #[inline(always)]
    pub(crate) fn take<M>(
        &mut self,
        (stream, rules, memory): (&mut Stream, &mut impl Bulk<M>, &mut M),
        unread: &mut Iter<'a, u8>,
        output: &mut [u8],
        written: &mut usize,
    ) {
        let input = self.input;
        let read = input.len() - unread.len();
        // The tricks that read several bytes as one number assume little-endian order.
        if cfg!(target_endian = "little")
            && read >= self.next_try
            && stream.token.is_empty()
            && unread.len() > block::BLOCK
            && output.len() - *written >= line::LINE
            && stream.is_plain_before(input[read])
        {
            let Token { start: place, lines, .. } = stream.token;
            let mut cursor = Cursor { input, read, output, written: *written, place, lines };
            rules.decode_in_bulk(memory, &mut cursor);
            #[cfg(test)]
            counts::COUNTS.with_borrow_mut(|counts| {
                counts.tries += 1;
                counts.bytes += cursor.read - read;
            });
            // The normaliser has not seen the last byte. If that is the CR of a CR NUL, it would
            // take the NUL for text, so the NUL is skipped here.
            cursor.read += usize::from(input[cursor.read - 1..].starts_with(b"\r\0"));
            if cursor.read - read < block::BLOCK {
                self.next_try = cursor.read + PAUSE;
            }
            *unread = input[cursor.read..].iter();
            *written = cursor.written;
            stream.token.start = cursor.place;
            stream.token.lines = cursor.lines;
        }
    }
}
