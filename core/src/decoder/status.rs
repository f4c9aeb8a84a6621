//! What a decoder reports.

use crate::fault::Error;
use crate::stream::Place;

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
