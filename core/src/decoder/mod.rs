//! The trait that every decoder has, and the iterator that it returns.

mod implement;
pub(crate) mod pipeline;
mod status;

use core::iter::FusedIterator;

pub(crate) use implement::impl_decoder;
pub(crate) use status::count_read;
pub use status::{Progress, Status};

use crate::fault::Error;
use crate::stream::{CTRL_Z, Place};

/// A state machine that turns slices of input into slices of output.
///
/// The slices may have any size, down to one byte, and the result is the same. A decoder is done
/// only when its input has ended, by [`finish`](Self::finish) or a [`CTRL_Z`], and all of it was
/// used. Other crates cannot implement this trait.
///
/// ```
#[doc = include_str!("../../examples/slices.rs")]
/// ```
pub trait Decoder: Sealed {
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

    /// Returns true once the final `0` of `vm` or the last case of `cube` has been read. From then
    /// on only whitespace may come. `plang` has no end of its own.
    ///
    /// Where nothing ends the input, as at a keyboard, call [`finish`](Self::finish) once this is
    /// true. Any text that was still to come is then not checked.
    ///
    /// ```
    /// use decifra_core::{Decoder, Status, cube::Cube};
    ///
    /// let mut cube = Cube::default();
    /// assert_eq!(cube.decode(b"3 N 1 7\n", &mut [0; 64]).status, Status::NeedsInput);
    /// assert!(cube.format_has_ended());
    /// assert!(matches!(cube.finish(&mut []).status, Status::Done(_)));
    /// ```
    fn format_has_ended(&self) -> bool;

    /// Decodes an iterator of bytes, lazily. Call it on `&mut decoder` to keep the decoder.
    fn bytes<I: IntoIterator<Item = u8>>(self, input: I) -> Bytes<Self, I::IntoIter>
    where
        Self: Sized,
    {
        Bytes { decoder: self, input: input.into_iter(), has_failed: false }
    }
}

/// What [`Bytes`] and a server need of a decoder. Through `decode`, the iterator would pay for a
/// whole call on each byte. Other crates cannot name this trait, which seals [`Decoder`].
pub trait Sealed {
    /// Returns the next byte of output, or `None` once decoding has stopped.
    fn next_decoded_byte(&mut self, input: &mut dyn Iterator<Item = u8>) -> Option<u8>;

    /// Why decoding stopped.
    fn final_status(&self) -> Status;

    /// Does [`JobDecoder::reset_job`](crate::JobDecoder::reset_job).
    fn reset_for_job(&mut self);
}

impl<D: Decoder + ?Sized> Decoder for &mut D {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        (**self).decode(input, output)
    }

    fn reset(&mut self) {
        (**self).reset();
    }

    fn place(&self) -> Place {
        (**self).place()
    }

    fn format_has_ended(&self) -> bool {
        (**self).format_has_ended()
    }
}

impl<D: Sealed + ?Sized> Sealed for &mut D {
    fn next_decoded_byte(&mut self, input: &mut dyn Iterator<Item = u8>) -> Option<u8> {
        (**self).next_decoded_byte(input)
    }

    fn final_status(&self) -> Status {
        (**self).final_status()
    }

    fn reset_for_job(&mut self) {
        (**self).reset_for_job();
    }
}

/// The decoded bytes of an iterator of bytes, from [`Decoder::bytes`].
///
/// It takes a byte of input only when it has no output left to give, and ends after an error.
/// If it ends without one, all of the input was decoded, up to its end or its first [`CTRL_Z`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "iterators are lazy"]
pub struct Bytes<D, I> {
    decoder: D,
    input: I,
    has_failed: bool,
}

impl<D, I> Bytes<D, I> {
    /// Gives back the decoder and what is left of the input.
    ///
    /// ```
    /// use decifra_core::{Decoder, cube::Cube};
    ///
    /// let mut output = Cube::default().bytes("1 N 1 1\x1arest".bytes());
    /// output.by_ref().for_each(drop);
    /// let (decoder, input) = output.into_inner();
    /// assert!(decoder.place().column == 8 && input.eq(*b"rest"));
    /// ```
    pub fn into_inner(self) -> (D, I) {
        (self.decoder, self.input)
    }
}

impl<D: Decoder, I: Iterator<Item = u8>> Iterator for Bytes<D, I> {
    type Item = Result<u8, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // A decoder that has stopped returns `None` again, so `has_failed` is not checked here.
        if let Some(byte) = self.decoder.next_decoded_byte(&mut self.input) {
            return Some(Ok(byte));
        }
        match self.decoder.final_status() {
            Status::Failed(error) if !self.has_failed => {
                self.has_failed = true;
                Some(Err(error))
            }
            _ => None,
        }
    }
}

impl<D: Decoder, I: Iterator<Item = u8>> FusedIterator for Bytes<D, I> {}
