//! The byte-iterator interface.

use core::iter::FusedIterator;
use core::slice;

use crate::{CTRL_Z, Decoder, End, Error, Status};

/// The decoded bytes of an iterator of bytes, from [`Decoder::bytes`].
///
/// It takes a byte of input only when it has no output left to give, and ends after an error.
/// A [`CTRL_Z`] is taken like any byte, so to run job after job, cut the jobs first:
///
/// ```
/// use decifra_core::{CTRL_Z, Decoder, plang::Plang};
///
/// let mut serial = b"pnx faulty\x1apo\x1a".iter().copied();
/// let mut text = Vec::new();
/// for _ in 0..2 {
///     let mut job = serial.by_ref().take_while(|&byte| byte != CTRL_Z);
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
    /// A byte taken from `input` that the decoder has not read yet.
    unread: Option<u8>,
    stopped: bool,
    end: Option<End>,
}

impl<D, I> Bytes<D, I> {
    pub(crate) fn new(decoder: D, input: I) -> Self {
        Self { decoder, input, unread: None, stopped: false, end: None }
    }

    /// How the input ended, once the iterator has ended without an error.
    pub fn end(&self) -> Option<End> {
        self.end
    }
}

impl<D: Decoder, I: Iterator<Item = u8>> Iterator for Bytes<D, I> {
    type Item = Result<u8, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.stopped {
            let mut byte = 0;
            let progress = self.decoder.decode(self.unread.as_slice(), slice::from_mut(&mut byte));
            if progress.read > 0 {
                self.unread = None;
            }
            match progress.status {
                _ if progress.written > 0 => return Some(Ok(byte)),
                Status::Done(end) => (self.stopped, self.end) = (true, Some(end)),
                Status::Failed(error) => {
                    self.stopped = true;
                    return Some(Err(error));
                }
                Status::NeedsInput | Status::NeedsRoom => {
                    self.unread = Some(self.input.next().unwrap_or(CTRL_Z));
                }
            }
        }
        None
    }
}

impl<D: Decoder, I: Iterator<Item = u8>> FusedIterator for Bytes<D, I> {}
