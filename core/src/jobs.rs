//! Finds where one job ends and the next begins, in input that has job after job.

use crate::stream::{CTRL_Z, is_whitespace};

/// What [`Driver`](crate::io::Driver) and the C library both keep between jobs.
///
/// It is exported only for the C library, which depends on exactly this version of the core. It is
/// no part of the public interface, and any release may change it.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Jobs {
    stage: Stage,
    discarded: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Stage {
    /// None of the job has been taken, and it may turn out to be empty.
    NotBegun,
    /// Some of it has been taken or lost, but not its end.
    Begun,
    /// The rest of it is to be discarded.
    Discarding,
    /// The next job has been asked for, so each Ctrl-Z before its first byte is passed over.
    Awaited,
    /// The same, but bytes have been lost, which may have been its start.
    MaybeBegun,
}

impl Jobs {
    /// The state before the first byte of input.
    pub const START: Self = Self { stage: Stage::NotBegun, discarded: 0 };

    /// Asks for the next job. Asking again, while the last is being discarded, changes nothing.
    pub fn ask_for_next(&mut self) {
        self.stage = match self.stage {
            Stage::Discarding => return,
            Stage::Begun | Stage::MaybeBegun => Stage::Discarding,
            Stage::NotBegun | Stage::Awaited => Stage::Awaited,
        };
        self.discarded = 0;
    }

    /// Takes the bytes at the start of `input` that are not for the decoder, and
    /// returns their count.
    #[inline(always)]
    pub fn skip(&mut self, input: &[u8]) -> usize {
        if self.stage == Stage::Begun {
            return 0;
        }
        input.iter().take_while(|&&byte| self.skips(byte)).count()
    }

    #[inline]
    fn skips(&mut self, byte: u8) -> bool {
        match (self.stage, byte) {
            (Stage::NotBegun | Stage::Begun, _) => return false,
            (Stage::Discarding | Stage::Awaited | Stage::MaybeBegun, CTRL_Z) => {
                self.stage = Stage::Awaited;
            }
            (Stage::Discarding, _) if is_whitespace(byte) => {}
            (Stage::Discarding, _) => self.discarded = self.discarded.saturating_add(1),
            (Stage::Awaited | Stage::MaybeBegun, _) => return false,
        }
        true
    }

    /// How many bytes of the last job, other than whitespace, have been discarded.
    pub fn discarded(&self) -> usize {
        self.discarded.try_into().unwrap_or(usize::MAX)
    }

    /// Notes that a byte of the job has been taken.
    pub fn begin(&mut self) {
        self.stage = Stage::Begun;
    }

    /// Notes that the job's end has been taken, in some other way than by `skip`.
    pub fn end(&mut self) {
        self.stage = if self.is_discarding() { Stage::Awaited } else { Stage::NotBegun };
    }

    /// Notes that bytes of the input may have been lost.
    pub fn lose_bytes(&mut self) {
        self.stage = match self.stage {
            Stage::NotBegun => Stage::Begun,
            Stage::Awaited => Stage::MaybeBegun,
            stage @ (Stage::Begun | Stage::Discarding | Stage::MaybeBegun) => stage,
        };
    }

    /// Returns true until the end of a job that is being discarded.
    pub fn is_discarding(&self) -> bool {
        self.stage == Stage::Discarding
    }
}
