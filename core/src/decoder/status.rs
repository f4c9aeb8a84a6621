//! What a decoder reports.

use crate::fault::Field::{AfterFinalZero, AfterLastCase};
use crate::fault::{Error, ErrorKind, Expected};
use crate::print::Queue;
use crate::stream::{CTRL_Z, Place, State, Stream};

/// What one call of a [`Decoder`](crate::Decoder), or of a [`Server`](crate::Server), did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "it says how much was read and written"]
pub struct Progress<S = Status> {
    /// The bytes taken from the start of the input. Pass the rest again.
    pub read: usize,
    /// The bytes put at the start of the output. They count whatever the status is.
    pub written: usize,
    /// Why the call returned.
    pub status: S,
}

/// Why a call of a [`Decoder`](crate::Decoder) returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// All the input was read, and no output is waiting.
    NeedsInput,
    /// The output is full, and more is waiting.
    #[doc(alias = "OutputFull")]
    NeedsRoom,
    /// The input has ended, at this place, and all of it was decoded and written.
    Done(Place),
    /// The input is faulty. Everything before the fault was written.
    Failed(Error),
}

impl Status {
    /// A stream keeps only the kind of its fault. The whole [`Error`] is built here.
    #[inline(never)]
    pub(crate) fn of(stream: &Stream, queue: &Queue, expected: Expected) -> Self {
        let token = &stream.token;
        let may_end = matches!(expected.field, None | Some(AfterFinalZero | AfterLastCase));
        let kind = match stream.state {
            _ if !queue.is_empty() => return Self::NeedsRoom,
            State::Plain | State::InSequence => return Self::NeedsInput,
            State::Ended if may_end => return Self::Done(token.start),
            State::Ended => ErrorKind::CutShort,
            State::Failed(kind) => kind,
        };
        Self::Failed(Error::new(kind, token.start, token.bytes(), expected))
    }
}

/// Does not count a final Ctrl-Z as read, so that the caller can find where the next input starts.
#[inline(always)]
pub(crate) fn count_read(input: &[u8], unread: usize) -> usize {
    let read = input.len() - unread;
    if input.get(read.wrapping_sub(1)) == Some(&CTRL_Z) { read - 1 } else { read }
}
