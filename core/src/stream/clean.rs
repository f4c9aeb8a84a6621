//! Normalised text, for programs that need it without a format.

use core::iter::FusedIterator;

use super::normalise::{CTRL_Z, Character, Normalised, Normaliser};
use super::place::Place;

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
    /// A byte of input that the normaliser has not taken yet.
    waiting: Option<u8>,
    place: Place,
}

impl<I: Iterator<Item = u8>> CleanBytes<I> {
    /// Starts at the beginning of `input`.
    pub fn new(input: impl IntoIterator<IntoIter = I>) -> Self {
        Self {
            input: input.into_iter(),
            ended: false,
            normaliser: Normaliser::new(),
            waiting: None,
            place: Place::START,
        }
    }

    /// Gives back what is left of the input. Up to three bytes that were taken from it may be lost.
    pub fn into_inner(self) -> I {
        self.input
    }
}

impl<I: Iterator<Item = u8>> Iterator for CleanBytes<I> {
    type Item = (Place, u8);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let Character { byte, width } = loop {
            let byte =
                if self.ended { None } else { self.waiting.take().or_else(|| self.input.next()) };
            self.ended = byte.is_none();
            // At the end, a Ctrl-Z makes the normaliser release what it holds.
            let Normalised { character, is_taken } =
                self.normaliser.push(byte.unwrap_or(CTRL_Z), || self.place.column == 1);
            match (is_taken, byte) {
                (true, None) => return None,
                (true, Some(_)) => {}
                (false, _) => self.waiting = byte,
            }
            if let Some(character) = character {
                break character;
            }
        };
        let place = self.place;
        self.place = match byte {
            b'\n' => Place { line: place.line + 1, column: 1 },
            _ => Place { column: place.column + u64::from(width), ..place },
        };
        Some((place, byte))
    }
}

impl<I: Iterator<Item = u8>> FusedIterator for CleanBytes<I> {}
