//! How far the vector path has come in the slices of one call.

use fearless_simd::Simd;

use super::block::{BLOCK, LineEnds, blocks};
use super::line::{LINE, LineWriter};
use crate::print::{Print, Queue};
use crate::rules::Taken;
use crate::stream::{LineStarts, Place};

/// The vector path of a format's rules.
pub(crate) trait Bulk<M> {
    fn decode_in_bulk(&mut self, memory: &mut M, cursor: &mut Cursor<'_>);
}

pub(crate) struct Cursor<'a> {
    pub(crate) input: &'a [u8],
    pub(crate) read: usize,
    pub(crate) output: &'a mut [u8],
    pub(crate) written: usize,
    /// The place of `input[read]`.
    pub(crate) place: Place,
    /// Those of the next word.
    pub(crate) lines: LineStarts,
}

impl Cursor<'_> {
    /// Writes up to `most` lines, and returns how many there was room for. `write` gets the index
    /// of each, and returns its length.
    #[inline(always)]
    pub(crate) fn write_lines(
        &mut self,
        most: usize,
        write: impl Fn(usize, LineWriter<'_>) -> usize,
    ) -> usize {
        let mut room = &mut self.output[self.written..];
        let mut count = 0;
        while count < most
            && let Some(line) = room.first_chunk_mut()
        {
            let length = write(count, LineWriter::new(line));
            room = &mut room[length..];
            count += 1;
        }
        let unused = room.len();
        self.written = self.output.len() - unused;
        count
    }

    /// Lets the rules `take` one word, and prints its event. Returns false if there is no room, or if
    /// the word is a fault. The rules are then as they were, so the byte path can retry it.
    #[inline(always)]
    pub(crate) fn take_word<R: Print<M> + Clone, M>(
        &mut self,
        rules: &mut R,
        memory: &mut M,
        take: impl FnOnce(&mut R) -> Taken<R::Event>,
    ) -> bool {
        #[cfg(test)]
        super::counts::COUNTS.with_borrow_mut(|counts| counts.single_words += 1);
        if self.output.len() - self.written < LINE {
            return false;
        }
        let mut after = rules.clone();
        let queue = &mut Queue::new();
        let print = |event| R::print(event, memory, queue);
        let printed = take(&mut after).and_then(|event| event.map_or(Ok(None), print));
        let Ok(letter) = printed else { return false };
        if let Some(letter) = letter {
            queue.push(letter);
        }
        if !queue.is_empty() {
            self.written = queue.pop_into(self.output, self.written);
        }
        *rules = after;
        true
    }

    /// Finds the line ends from here to `end`, in input that has been scanned in blocks before.
    #[inline(always)]
    pub(crate) fn lines_before<S: Simd>(&self, simd: S, end: usize) -> LineEnds {
        let mut lines = LineEnds::default();
        let blocks = blocks(simd, self.input, self.read);
        for (at, block) in (self.read..end).step_by(BLOCK).zip(blocks) {
            let inside = u64::MAX >> (at + BLOCK).saturating_sub(end);
            lines.add(at, block.line_ends() & inside);
        }
        lines
    }

    /// Counts the input up to `end` as read. `lines` has the line ends in it.
    #[inline(always)]
    pub(crate) fn advance(&mut self, end: usize, lines: LineEnds) {
        self.place = match lines.last_start() {
            Some(start) => {
                Place { line: self.place.line + lines.count, column: 1 + (end - start) as u64 }
            }
            None => Place { column: self.place.column + (end - self.read) as u64, ..self.place },
        };
        self.read = end;
    }
}
