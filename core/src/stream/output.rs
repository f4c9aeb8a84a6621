//! The output of one byte of input, until the caller takes it.

use crate::divide::{divide, tenth};

/// The longest line of `cube`, which is the most that one byte can complete.
const CAPACITY: usize = "(30000,30000,30000) corresponde a 27000000000000\n".len();

/// A queue that is filled only while it is empty. So the rules never see a lack of room.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Output {
    /// `bytes[sent..length]` is waiting.
    sent: usize,
    length: usize,
    bytes: [u8; CAPACITY],
}

impl Output {
    pub const fn new() -> Self {
        Self { sent: 0, length: 0, bytes: [0; _] }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.sent == self.length
    }

    /// Frees the room of what has been taken. Call it before each filling.
    #[inline(always)]
    pub fn rewind(&mut self) -> &mut Self {
        (self.sent, self.length) = (0, 0);
        self
    }

    pub fn push(&mut self, byte: u8) -> &mut Self {
        if let Some(slot) = self.bytes.get_mut(self.length) {
            (*slot, self.length) = (byte, self.length + 1);
        }
        self
    }

    pub fn push_text(&mut self, text: &[u8]) -> &mut Self {
        self.extend(text.len()).iter_mut().zip(text).for_each(|(slot, &byte)| *slot = byte);
        self
    }

    /// Writes a number from 1 to the cells of the largest cube, in groups of at most five digits.
    pub fn push_number(&mut self, number: u64) -> &mut Self {
        let (high, rest) = divide(number, 1_000_000_000);
        let (middle, low) = divide(rest.into(), 100_000);
        self.push_digits(high, 0)
            .push_digits(middle, if high > 0 { 4 } else { 0 })
            .push_digits(low, if high > 0 || middle > 0 { 5 } else { 0 })
    }

    /// Writes a number from 1 to 99,999.
    pub fn push_small_number(&mut self, number: u32) -> &mut Self {
        self.push_digits(number, 0)
    }

    fn push_digits(&mut self, mut number: u32, least_digits: usize) -> &mut Self {
        let digits = [1, 10, 100, 1000, 10_000].iter().filter(|&&unit| number >= unit).count();
        for slot in self.extend(digits.max(least_digits)).iter_mut().rev() {
            let tens = tenth(number);
            (*slot, number) = (b'0' + (number - 10 * tens) as u8, tens);
        }
        self
    }

    /// Adds `count` bytes, for the caller to fill.
    #[inline(always)]
    fn extend(&mut self, count: usize) -> &mut [u8] {
        let start = self.length;
        self.length += count;
        self.bytes.get_mut(start..start + count).unwrap_or_default()
    }

    /// Takes the next byte.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u8> {
        if self.is_empty() {
            return None;
        }
        let byte = self.bytes.get(self.sent).copied();
        self.sent += 1;
        byte
    }

    /// Moves as many bytes as fit to `room`, and returns their count.
    pub fn pop_into(&mut self, room: &mut [u8]) -> usize {
        let waiting = self.bytes.get(self.sent..self.length).unwrap_or_default();
        let count = room.len().min(waiting.len());
        match (room, waiting) {
            // A single letter is common, and not worth the call of `memcpy` that the loop becomes.
            ([slot, ..], &[letter]) => *slot = letter,
            (room, _) => room.iter_mut().zip(waiting).for_each(|(slot, &byte)| *slot = byte),
        }
        self.sent += count;
        count
    }
}
