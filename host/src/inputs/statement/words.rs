//! The layout that `vm` and `cube` share: lines of plain numbers, separated by single spaces.

use std::io::{self, BufRead, Write};

use decifra_core::{Place, is_whitespace};

use super::layout::Layout;
use super::violation::Violation;
use crate::system::wording::counted;

/// A word is refused once it is longer than this, since no number that long is valid.
const LONGEST_WORD: usize = 22;

/// What a format has on each line.
pub trait Lines {
    /// How many words the current line must have. It is 0 after the last line.
    fn words(&self) -> u64;

    /// The error says why the statement does not allow this word.
    fn word(&mut self, word: &str) -> Result<(), String>;

    fn next_line(&mut self);
}

#[derive(Default)]
pub struct Words<L> {
    lines: L,
    word: String,
    /// How many whole words this line has so far.
    count: u64,
}

impl<L: Lines> Words<L> {
    /// Copies the words of a `text` that ends in LF, with the separator that is due after each.
    /// Returns false if it stopped at a word that the statement does not allow.
    pub fn lay_out(mut self, text: impl BufRead, output: &mut impl Write) -> io::Result<bool> {
        for byte in text.bytes() {
            let mut byte = byte?;
            if is_whitespace(byte) {
                if self.word.is_empty() {
                    continue;
                }
                let ends_line = self.count + 1 == self.lines.words();
                byte = if ends_line { b'\n' } else { b' ' };
            } else if !byte.is_ascii_graphic() {
                return Ok(false);
            }
            // No violation is reported here, so any place will do.
            if self.byte(byte, Place::START).is_err() {
                return Ok(false);
            }
            output.write_all(&[byte])?;
        }
        Ok(true)
    }

    /// Checks the word that ends just before the place `after`.
    fn check_word(&mut self, after: Place) -> Result<(), Violation> {
        let column = after.column.saturating_sub(self.word.len() as u64);
        self.lines.word(&self.word).map_err(|cause| Violation::at(Place { column, ..after }, cause))
    }

    /// Takes the space or the LF that ends a word.
    fn separator(&mut self, byte: u8, place: Place) -> Result<(), Violation> {
        if self.word.is_empty() {
            let rule = "words are separated by single spaces, with none at the ends of a line";
            return Err(Violation::at(place, format!("expected a word: {rule}")));
        }
        self.check_word(place)?;
        self.word.clear();
        self.count += 1;
        let count = self.count;
        let wanted = self.lines.words();
        if byte == b' ' && count == wanted {
            let cause = format!("expected the end of the line after {}", counted(count, "word"));
            return Err(Violation::at(place, cause));
        }
        if byte == b'\n' {
            if count != wanted {
                let cause = format!("expected {wanted} words on this line, found {count}");
                return Err(Violation::at(place, cause));
            }
            self.count = 0;
            self.lines.next_line();
        }
        Ok(())
    }
}

impl<L: Lines> Layout for Words<L> {
    fn byte(&mut self, byte: u8, place: Place) -> Result<(), Violation> {
        if !byte.is_ascii_graphic() {
            return self.separator(byte, place);
        }
        // The core never refuses a word after HALT, so nothing else would stop an endless one.
        if self.word.len() == LONGEST_WORD {
            self.check_word(place)?;
        }
        self.word.push(byte.into());
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.lines.words() == 0
    }
}

pub fn plain_number(word: &str) -> Result<i64, String> {
    let has_leading_zero = (word.starts_with('0') && word != "0") || word.starts_with("-0");
    match word.parse() {
        Ok(number) if !has_leading_zero && !word.starts_with('+') => Ok(number),
        _ => Err(format!(
            "expected a whole number within the limits, with no plus sign or leading zero, \
            found \"{word}\""
        )),
    }
}
