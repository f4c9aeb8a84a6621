//! Normalised text, for programs that need it without a format.

use core::iter::FusedIterator;

use crate::stream::Place;
use crate::stream::{CTRL_Z, Character, Characters, Normaliser};

/// An iterator of bytes as every decoder sees them, each with its place.
///
/// A UTF-8 byte order mark that starts a line is dropped, each line end becomes one LF, and a
/// no-break space becomes a space. A [`CTRL_Z`] is passed on like any byte.
///
/// ```
/// use decifra_core::{CleanBytes, Place};
///
/// let mut clean = CleanBytes::new("\u{feff}a\r\n\u{a0}".bytes());
/// assert_eq!(clean.nth(1), Some((Place { line: 1, column: 2 }, b'\n')));
/// assert_eq!(clean.next(), Some((Place { line: 2, column: 1 }, b' ')));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "iterators are lazy"]
#[doc(alias = "normalise", alias = "normalize", alias = "BOM")]
pub struct CleanBytes<I> {
    input: I,
    ended: bool,
    normaliser: Normaliser,
    /// The characters from the last byte of input that have not been returned yet.
    waiting: Characters,
    place: Place,
}

impl<I: Iterator<Item = u8>> CleanBytes<I> {
    /// Starts at the beginning of `input`.
    pub fn new(input: impl IntoIterator<IntoIter = I>) -> Self {
        Self {
            input: input.into_iter(),
            ended: false,
            normaliser: Normaliser::new(),
            waiting: Characters::default(),
            place: Place::START,
        }
    }

    /// Takes a byte, or the end of the input.
    fn normalise(&mut self, byte: Option<u8>) {
        self.waiting = self.normaliser.push(byte.unwrap_or(CTRL_Z), self.place.column == 1);
        if byte.is_none() {
            // The Ctrl-Z flushed the normaliser. It was not in the input, so drop it.
            self.waiting.last = None;
            self.ended = true;
        }
    }
}

impl<I: Iterator<Item = u8>> Iterator for CleanBytes<I> {
    type Item = (Place, u8);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Character { byte, width } = loop {
            if !self.waiting.is_empty() {
                break self.waiting.next()?;
            } else if self.ended {
                return None;
            }
            match self.input.next() {
                // This is the fast path, for the bytes that need no normalising.
                Some(byte @ b' '..=b'~') if self.normaliser.is_idle() => {
                    break Character::plain(byte);
                }
                byte => self.normalise(byte),
            }
        };
        let place = self.place;
        self.place.advance(width.into(), byte);
        Some((place, byte))
    }
}

impl<I: Iterator<Item = u8>> FusedIterator for CleanBytes<I> {}
