//! How far the vector path has come in the slices of one call.

use super::block::Lines;
use super::line::{LINE, Line};
use crate::place::Place;
use crate::stream::{Outcome, Output};

/// The vector path of a format's rules.
pub trait Bulk {
    fn decode_in_bulk(&mut self, cursor: &mut Cursor<'_>);
}

pub struct Cursor<'a> {
    pub input: &'a [u8],
    pub read: usize,
    pub output: &'a mut [u8],
    pub written: usize,
    /// The place of `input[read]`.
    pub place: Place,
}

impl Cursor<'_> {
    /// The next line of output, if there is room for the longest.
    #[inline(always)]
    pub fn line(&mut self) -> Option<Line<'_>> {
        self.output.get_mut(self.written..)?.first_chunk_mut().map(Line::new)
    }

    /// Lets the rules take one word as on the byte path. Returns false if there is no room, or if
    /// the word is a fault or the end, which must leave the rules unchanged.
    #[inline(always)]
    pub fn take_word(&mut self, take: impl FnOnce(&mut Output) -> Outcome) -> bool {
        let (room, mut output) = (&mut self.output[self.written..], Output::new());
        let is_taken = room.len() >= LINE && take(&mut output) == Ok(None);
        if !output.is_empty() {
            self.written += output.pop_into(room);
        }
        is_taken
    }

    /// Counts the input up to `end` as read.
    #[inline(always)]
    pub fn advance(&mut self, end: usize, lines: Lines) {
        self.place = match lines.last_start() {
            Some(start) => {
                Place { line: self.place.line + lines.count, column: 1 + (end - start) as u64 }
            }
            None => Place { column: self.place.column + (end - self.read) as u64, ..self.place },
        };
        self.read = end;
    }
}
