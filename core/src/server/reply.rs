//! How a job ended, and the bytes that say so.

use super::crc::Crc;
use crate::fault::Error;

/// How a job ended. Its name, in lower case, starts the last line of the reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// All of the job was decoded.
    Ok,
    /// The job is faulty.
    Fault(Error),
    /// The job changes more cells than the memory holds.
    Full(Error),
    /// The port reported an error during the job, so bytes may be missing. This outranks the others.
    Lost,
}

/// An [`Outcome`] without its error.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Verdict {
    Ok,
    Fault,
    Full,
    Lost,
}

impl Verdict {
    /// The byte at `index` of what follows the answer: a Ctrl-Z, and the last line.
    pub(super) fn ending(self, index: u8, job: Crc, answer: Crc) -> Option<u8> {
        let start: &[u8] = match self {
            Self::Ok => b"\x1aok ",
            Self::Fault => b"\x1afault ",
            Self::Full => b"\x1afull ",
            Self::Lost => b"\x1alost ",
        };
        match usize::from(index).checked_sub(start.len()) {
            None => start.get(usize::from(index)).copied(),
            Some(digit @ 0..8) => Some(job.hex_digit(digit)),
            Some(8) => Some(b' '),
            Some(digit @ 9..17) => Some(answer.hex_digit(digit - 9)),
            Some(17) => Some(b'\n'),
            Some(_) => None,
        }
    }
}
