//! The one interface of all three formats.

use crate::{Bytes, CTRL_Z, Error, Place};

/// A state machine that turns slices of input into slices of output.
///
/// The result is the same however the input and the room are cut, down to one byte.
///
/// ```
/// use decifra_core::{Decoder, End, Status, cube::{Cube, Walk}};
///
/// let mut decoder = Cube::new(Walk::Zigzag);
/// let mut input: &[u8] = b"3 N 1 7";
/// let mut text = Vec::<u8>::new();
/// let end = loop {
///     let mut room = [0; 8];
///     let progress = match input {
///         [] => decoder.finish(&mut room),
///         _ => decoder.decode(input, &mut room),
///     };
///     input = &input[progress.read..];
///     text.extend(&room[..progress.written]);
///     match progress.status {
///         Status::NeedsInput | Status::NeedsRoom => {}
///         Status::Done(end) => break end,
///         Status::Failed(error) => return Err(error),
///     }
/// };
/// assert_eq!(text, b"3x3x3\n7 corresponde a (3,2,1)\n");
/// assert_eq!(end, End::Complete);
/// # Ok::<(), decifra_core::Error>(())
/// ```
pub trait Decoder {
    /// Decodes as much of `input` as `output` has room for.
    ///
    /// An empty `input` only collects output that is waiting; it never means the end. The bytes
    /// of `output` past [`Progress::written`] may be overwritten. Once done or failed, the decoder
    /// reads nothing and repeats that status until it is [reset](Self::reset).
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress;

    /// Says that the input has ended. Call it again for as long as it needs room.
    fn finish(&mut self, output: &mut [u8]) -> Progress {
        self.decode(&[CTRL_Z], output)
    }

    /// Forgets the input so far, and any error, to start on a new one.
    fn reset(&mut self);

    /// How far into the input the decoder has come.
    fn place(&self) -> Place;

    /// Decodes an iterator of bytes, lazily. Call it on `&mut decoder` to keep the decoder.
    fn bytes<I: IntoIterator<Item = u8>>(self, input: I) -> Bytes<Self, I::IntoIter>
    where
        Self: Sized,
    {
        Bytes::new(self, input.into_iter())
    }
}

impl<D: Decoder + ?Sized> Decoder for &mut D {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        (**self).decode(input, output)
    }

    fn finish(&mut self, output: &mut [u8]) -> Progress {
        (**self).finish(output)
    }

    fn reset(&mut self) {
        (**self).reset();
    }

    fn place(&self) -> Place {
        (**self).place()
    }
}

/// What one call of a [`Decoder`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "it says how much was read and written"]
pub struct Progress {
    /// The bytes taken from the start of the input. Pass the rest again.
    pub read: usize,
    /// The bytes put at the start of the output. They count whatever the status is.
    pub written: usize,
    /// Why the call returned.
    pub status: Status,
}

/// Why a call of a [`Decoder`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// All the input was read, and no output is waiting.
    NeedsInput,
    /// The output is full, and more is waiting.
    NeedsRoom,
    /// Everything was decoded and written.
    Done(End),
    /// The input is faulty. Everything before the fault was written.
    Failed(Error),
}

/// How an input without a fault ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum End {
    /// As its format says.
    Complete,
    /// Between two `vm` messages, without the final `0`. This deserves a warning: a count that
    /// is too large may have swallowed a message.
    NoFinalZero,
}
