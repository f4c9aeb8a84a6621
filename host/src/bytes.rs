//! A reader as an iterator of bytes, for the core's iterators.

use std::cell::Cell;
use std::io::{self, Read};

/// A failed read also ends the iterator. It then sets `has_failed`, which the caller can check even
/// while an adapter holds the iterator.
pub struct Bytes<'a> {
    reader: &'a mut dyn Read,
    buffer: Vec<u8>,
    taken: usize,
    failure: Option<io::Error>,
    has_failed: &'a Cell<bool>,
}

impl<'a> Bytes<'a> {
    pub fn new(reader: &'a mut dyn Read, has_failed: &'a Cell<bool>) -> Self {
        Self { reader, buffer: Vec::new(), taken: 0, failure: None, has_failed }
    }

    /// What was read and not taken, or else the failure.
    pub fn into_unread(mut self) -> io::Result<Vec<u8>> {
        self.failure.map_or(Ok(self.buffer.split_off(self.taken)), Err)
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer.resize(1 << 14, 0);
        let read = if self.has_failed.get() { Ok(0) } else { self.reader.read(&mut self.buffer) };
        self.buffer.truncate(read.unwrap_or_else(|error| {
            self.failure = Some(error);
            self.has_failed.set(true);
            0
        }));
        self.taken = 0;
    }
}

impl Iterator for Bytes<'_> {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        if self.taken >= self.buffer.len() {
            self.refill();
        }
        let byte = *self.buffer.get(self.taken)?;
        self.taken += 1;
        Some(byte)
    }
}
