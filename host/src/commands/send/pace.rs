//! Works out how much of a job a device can take.
//!
//! A device reads nothing while it sends, and its receive queue is small. It has the same decoder
//! as we do, so the output that has come shows how far it has read.

use std::collections::VecDeque;

use decifra_core::{Auto, Decoder, vm::Fenwick};

/// The smallest receive queue that is never overrun.
pub const QUEUE: usize = 16;
/// The most bytes in one write. Between two, the progress bar moves.
const LONGEST_PIECE: usize = 256;

pub struct Pace<'a> {
    decoder: Auto<'a, Fenwick>,
    /// How many bytes have been sent, and how much output they earn.
    pub sent: usize,
    pub earned: usize,
    /// The two counts after each byte whose output has not all come.
    awaited: VecDeque<(usize, usize)>,
    /// How many bytes the device is known to have read.
    read: usize,
}

impl<'a> Pace<'a> {
    pub fn new(decoder: Auto<'a, Fenwick>) -> Self {
        Self { decoder, sent: 0, earned: 0, awaited: VecDeque::new(), read: 0 }
    }

    /// Takes the next bytes of `job` that may be sent now. While no output is due, the device does
    /// nothing but read, so any number may.
    pub fn next_piece<'j>(&mut self, job: &'j [u8]) -> &'j [u8] {
        let start = self.sent;
        // No byte of input earns more than this.
        let room = &mut [0; 64];
        for &byte in job[start..].iter().take(LONGEST_PIECE) {
            if self.sent >= self.read + QUEUE && !self.awaited.is_empty() {
                break;
            }
            let written = self.decoder.decode(&[byte], room).written;
            self.sent += 1;
            self.earned += written;
            self.awaited.extend((written > 0).then_some((self.sent, self.earned)));
        }
        &job[start..self.sent]
    }

    /// How much output must have come before more may be sent.
    pub fn due(&self) -> usize {
        self.awaited.front().map_or(0, |&(_, earned)| earned)
    }

    /// Notes that this much output has come.
    pub fn hear(&mut self, output: usize) {
        while let Some(&(sent, earned)) = self.awaited.front()
            && earned <= output
        {
            self.read = sent;
            self.awaited.pop_front();
        }
    }
}
