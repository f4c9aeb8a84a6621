//! The vector fast path.
//!
//! It takes over between two tokens and does in bulk what the byte-wise path would. It never
//! reports a fault or the end: it stops in front of anything that it does not know to be right,
//! so the byte-wise path is the only judge, and takes over again one token later.
//!
//! Everything here is `inline(always)`, since only inlined code gets the instruction set that
//! `dispatch!` chose.

mod batch;
mod block;
mod cube;
mod digits;
mod plang;
#[cfg(test)]
mod tests;
mod vm;

use fearless_simd::{Level, dispatch};

pub(crate) use cube::four_digits;

use crate::Place;
use crate::cube::Cases;
use crate::line::{LINE, Line};
use crate::vm::{Memory, Messages};

/// The slices of one call, and how far it has come in them.
pub(crate) struct Run<'a> {
    pub input: &'a [u8],
    pub read: usize,
    pub output: &'a mut [u8],
    pub written: usize,
    /// The place of `input[read]`.
    pub place: Place,
}

impl Run<'_> {
    pub fn is_worthwhile(&self) -> bool {
        // Lanes are put together from bytes in little-endian order.
        cfg!(target_endian = "little")
            && self.read >= block::BEHIND
            && self.input.len() - self.read > block::BLOCK
            && self.output.len() - self.written >= LINE
    }

    pub fn vm<M: Memory + ?Sized>(&mut self, messages: &mut Messages<'_, M>) {
        dispatch!(Level::new(), simd => vm::decode(simd, self, messages));
    }

    pub fn plang(&mut self) {
        dispatch!(Level::new(), simd => plang::decode(simd, self));
    }

    pub fn cube(&mut self, cases: &mut Cases) {
        dispatch!(Level::new(), simd => cube::decode(simd, self, cases));
    }

    /// The next line of output, if there is room for the longest.
    #[inline(always)]
    fn line(&mut self) -> Option<Line<'_>> {
        self.output.get_mut(self.written..)?.first_chunk_mut().map(Line::new)
    }

    /// Counts the input up to `end` as read.
    #[inline(always)]
    fn advance(&mut self, end: usize, lines: block::Lines) {
        self.place = match lines.last_start() {
            Some(start) => {
                Place { line: self.place.line + lines.count, column: 1 + (end - start) as u64 }
            }
            None => Place { column: self.place.column + (end - self.read) as u64, ..self.place },
        };
        self.read = end;
    }
}
