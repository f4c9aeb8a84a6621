//! The decoders' reading of text, for programs that need it without a format.

use core::iter::FusedIterator;

use crate::text::Text;
use crate::{CTRL_Z, Place};

/// An iterator of bytes as every decoder sees them, each with its place.
///
/// A UTF-8 byte order mark is dropped, each line end is one LF, and a no-break space is a space.
/// A [`CTRL_Z`] is handed on like any byte.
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
pub struct CleanBytes<I> {
    input: I,
    /// A byte taken from `input` that `text` has not read yet.
    unread: Option<u8>,
    ended: bool,
    text: Text,
}

impl<I: Iterator<Item = u8>> CleanBytes<I> {
    /// Starts at the beginning of `input`.
    pub fn new(input: impl IntoIterator<IntoIter = I>) -> Self {
        Self { input: input.into_iter(), unread: None, ended: false, text: Text::new() }
    }
}

impl<I: Iterator<Item = u8>> Iterator for CleanBytes<I> {
    type Item = (Place, u8);

    fn next(&mut self) -> Option<Self::Item> {
        let place = self.text.place;
        loop {
            if self.unread.is_none() && !self.ended {
                self.unread = self.input.next();
                self.ended = self.unread.is_none();
            }
            let mut input = &[self.unread.unwrap_or(CTRL_Z)][..];
            let byte = self.text.next(&mut input);
            if input.is_empty() {
                self.unread = None;
            }
            match byte {
                Some(CTRL_Z) => {
                    self.text.pass_ctrl_z();
                    return self.unread.take().map(|byte| (place, byte));
                }
                Some(byte) => return Some((place, byte)),
                None => {}
            }
        }
    }
}

impl<I: Iterator<Item = u8>> FusedIterator for CleanBytes<I> {}
