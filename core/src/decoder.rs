//! The trait that every decoder has, and the iterator that it returns.

use core::iter::FusedIterator;
use core::slice;

use crate::error::Error;
use crate::place::Place;
use crate::status::{End, Progress, Status};
use crate::stream::CTRL_Z;

/// A state machine that turns slices of input into slices of output.
///
/// The slices may have any size, down to one byte, and the result is the same.
///
/// ```
#[doc = include_str!("../examples/slices.rs")]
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
        let input = input.into_iter();
        Bytes { decoder: self, input, unread: Unread(None), failed: false, end: None }
    }

    /// Returns the next byte of output for [`Bytes`], or `None` once decoding has stopped.
    ///
    /// This default is for decoders in other crates. Ours override it with a faster loop that needs
    /// no slices. Other crates cannot name [`Unread`], so they can neither call nor override it.
    #[doc(hidden)]
    fn next_decoded_byte(
        &mut self,
        input: &mut dyn Iterator<Item = u8>,
        Unread(unread): &mut Unread,
    ) -> Option<u8> {
        loop {
            let mut byte = 0;
            let progress = self.decode(unread.as_slice(), slice::from_mut(&mut byte));
            if progress.read > 0 {
                *unread = None;
            }
            match progress.status {
                _ if progress.written > 0 => return Some(byte),
                Status::Done(_) | Status::Failed(_) => return None,
                Status::NeedsInput | Status::NeedsRoom => {
                    *unread = Some(input.next().unwrap_or(CTRL_Z));
                }
            }
        }
    }

    /// Why decoding stopped. Ours override this too, so that an iterator does not link `decode`.
    #[doc(hidden)]
    fn final_status(&mut self, _: &Unread) -> Status {
        self.decode(&[], &mut [0]).status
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

    fn next_decoded_byte(
        &mut self,
        input: &mut dyn Iterator<Item = u8>,
        unread: &mut Unread,
    ) -> Option<u8> {
        (**self).next_decoded_byte(input, unread)
    }

    fn final_status(&mut self, unread: &Unread) -> Status {
        (**self).final_status(unread)
    }
}

/// A byte that was taken from an iterator, and that `decode` left unread for lack of room.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Unread(Option<u8>);

/// The decoded bytes of an iterator of bytes, from [`Decoder::bytes`].
///
/// It takes a byte of input only when it has no output left to give, and ends after an error.
/// It consumes a [`CTRL_Z`] like any byte, so to decode one job after another, split them first:
///
/// ```
/// use decifra_core::{CTRL_Z, Decoder, plang::Plang};
///
/// let mut serial = b"pnx faulty\x1a\x1apo\x1a".iter().copied();
/// let mut text = Vec::new();
/// for _ in 0..2 {
///     let rest = serial.by_ref().skip_while(|&byte| byte == CTRL_Z);
///     let mut job = rest.take_while(|&byte| byte != CTRL_Z);
///     text.extend(Plang::new().bytes(&mut job).map_while(Result::ok));
///     job.for_each(drop);
/// }
/// assert_eq!(text, b"ab\n");
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "iterators are lazy"]
pub struct Bytes<D, I> {
    decoder: D,
    input: I,
    unread: Unread,
    failed: bool,
    end: Option<End>,
}

impl<D, I> Bytes<D, I> {
    /// How the input ended, once the iterator has ended without an error.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// Gives back the decoder and what is left of the input.
    ///
    /// ```
    /// use decifra_core::{Decoder, cube::Cube};
    ///
    /// let mut output = Cube::default().bytes("1 N 1 1 rest".bytes());
    /// output.by_ref().for_each(drop);
    /// let (decoder, input) = output.into_inner();
    /// assert!(decoder.place().column == 9 && input.eq(*b"rest"));
    /// ```
    pub fn into_inner(self) -> (D, I) {
        (self.decoder, self.input)
    }
}

impl<D: Decoder, I: Iterator<Item = u8>> Iterator for Bytes<D, I> {
    type Item = Result<u8, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // A decoder that has stopped returns `None` again, so `failed` need not be checked here.
        if let Some(byte) = self.decoder.next_decoded_byte(&mut self.input, &mut self.unread) {
            return Some(Ok(byte));
        }
        match self.decoder.final_status(&self.unread) {
            Status::Failed(error) if !self.failed => {
                self.failed = true;
                return Some(Err(error));
            }
            Status::Done(end) => self.end = Some(end),
            _ => {}
        }
        None
    }
}

impl<D: Decoder, I: Iterator<Item = u8>> FusedIterator for Bytes<D, I> {}
