//! The output of one step, until the caller takes it.

use crate::divide::{divide, tenth};

/// The longest line of `cube`. No token, in any format, prints more than that.
const CAPACITY: usize = "(30000,30000,30000) corresponde a 27000000000000\n".len();

/// A queue that the caller empties before each step, so that printing always has room.
/// Whenever its last byte is taken, it starts again at the front of its buffer.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
#[cfg_attr(target_arch = "arm", repr(align(8)))] // See `Token::bytes`.
pub(crate) struct Queue {
    /// `bytes[sent..length]` is waiting.
    sent: usize,
    length: usize,
    bytes: [u8; CAPACITY],
}

impl Queue {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { sent: 0, length: 0, bytes: [0; _] }
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(crate) fn len(&self) -> usize {
        self.length - self.sent
    }

    pub(crate) fn clear(&mut self) {
        self.sent = 0;
        self.length = 0;
    }

    #[cfg_attr(target_os = "none", inline(never))] // One copy takes less flash.
    pub(crate) fn push(&mut self, byte: u8) -> &mut Self {
        self.put(byte);
        self
    }

    #[inline(always)]
    fn put(&mut self, byte: u8) {
        debug_assert!(self.length < CAPACITY, "a step prints more than the queue holds");
        if let Some(slot) = self.bytes.get_mut(self.length) {
            *slot = byte;
            self.length += 1;
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn push_text(&mut self, text: &[u8]) -> &mut Self {
        if cfg!(target_os = "none") {
            // On a chip, a loop takes less flash than linking `memcpy`.
            for &byte in text {
                self.put(byte);
            }
        } else if let Some(room) = self.extend(text.len()).get_mut(..text.len()) {
            room.copy_from_slice(text);
        }
        self
    }

    /// Writes a number from 1 to 30,000³. It is cut into groups of five, four and five digits,
    /// which is as many as `divide` and `tenth` can take.
    pub(crate) fn push_number(&mut self, number: u64) -> &mut Self {
        let (high, rest) = divide(number, 1_000_000_000);
        let (middle, low) = divide(rest.into(), 100_000);
        self.push_digits(high, 0)
            .push_digits(middle, if high > 0 { 4 } else { 0 })
            .push_digits(low, if high > 0 || middle > 0 { 5 } else { 0 })
    }

    /// Writes a number from 1 to 99,999.
    pub(crate) fn push_small_number(&mut self, number: u32) -> &mut Self {
        self.push_digits(number, 0)
    }

    /// Writes a number with leading zeros up to `width`. For 0 at width 0 it writes nothing.
    fn push_digits(&mut self, mut number: u32, width: usize) -> &mut Self {
        let digits = [1, 10, 100, 1000, 10_000].iter().filter(|&&unit| number >= unit).count();
        for slot in self.extend(digits.max(width)).iter_mut().rev() {
            let tens = tenth(number);
            *slot = b'0' + (number - 10 * tens) as u8;
            number = tens;
        }
        self
    }

    /// Adds `count` bytes, for the caller to fill.
    #[inline(always)]
    fn extend(&mut self, count: usize) -> &mut [u8] {
        let start = self.length;
        self.length += count;
        debug_assert!(self.length <= CAPACITY, "a step prints more than the queue holds");
        self.bytes.get_mut(start..start + count).unwrap_or_default()
    }

    /// Takes the next byte.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u8> {
        if self.is_empty() {
            return None;
        }
        let byte = self.bytes.get(self.sent).copied().unwrap_or(0);
        self.mark_sent(1);
        Some(byte)
    }

    /// Moves as many bytes as fit to `output`, from `written` on, and returns the new `written`.
    /// The caller has checked that the queue is not empty.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn pop_into(&mut self, output: &mut [u8], mut written: usize) -> usize {
        if cfg!(target_os = "none") {
            // On a chip, a loop takes less flash than linking `memcpy`.
            while let Some(slot) = output.get_mut(written)
                && let Some(&byte) = self.bytes.get(self.sent)
            {
                *slot = byte;
                written += 1;
                self.sent += 1;
                if self.sent == self.length {
                    self.clear();
                    break;
                }
            }
            return written;
        }
        let waiting = self.bytes.get(self.sent..self.length).unwrap_or_default();
        let room = output.get_mut(written..).unwrap_or_default();
        let count = room.len().min(waiting.len());
        room[..count].copy_from_slice(&waiting[..count]);
        self.mark_sent(count);
        written + count
    }

    #[inline(always)]
    fn mark_sent(&mut self, count: usize) {
        self.sent += count;
        if self.sent == self.length {
            self.clear();
        }
    }
}
