//! The layout that `vm` and `cube` share: lines of plain numbers, separated by single spaces.

use std::io::{self, BufRead, Write};

use decifra_core::is_whitespace;

use super::layout::{Complaint, Layout};

/// A word is refused once it is longer than this, since no number that long is valid.
const LONGEST_QUOTED: usize = 22;

/// What a format has on each line.
pub trait Lines {
    /// How many words the current line must have. It is 0 after the last line.
    fn words(&self) -> u64;

    fn word(&mut self, word: &str) -> Result<(), String>;

    fn next_line(&mut self);
}

#[derive(Default)]
pub struct Words<L> {
    lines: L,
    word: String,
    /// The words of this line so far.
    count: u64,
}

impl<L: Lines> Words<L> {
    /// Copies the words of a `text` that ends in LF, with the separator that is due after each.
    /// Returns false if it stopped at a word that the statement does not allow.
    pub fn lay_out(mut self, text: impl BufRead, output: &mut impl Write) -> io::Result<bool> {
        for byte in text.bytes() {
            let byte = match byte? {
                byte if byte.is_ascii_graphic() => byte,
                byte if !is_whitespace(byte) => return Ok(false),
                _ if self.word.is_empty() => continue,
                _ if self.count + 1 == self.lines.words() => b'\n',
                _ => b' ',
            };
            if self.byte(byte, 0).is_err() {
                return Ok(false);
            }
            output.write_all(&[byte])?;
        }
        Ok(true)
    }

    fn check_word(&mut self) -> Result<(), Complaint> {
        let back = self.word.len() as u64;
        self.lines.word(&self.word).map_err(|cause| Complaint { cause, back })
    }
}

impl<L: Lines> Layout for Words<L> {
    fn byte(&mut self, byte: u8, _: u64) -> Result<(), Complaint> {
        if byte.is_ascii_graphic() {
            // The core never refuses a word after HALT, so nothing else would stop an endless one.
            if self.word.len() == LONGEST_QUOTED {
                self.check_word()?;
            }
            self.word.push(byte.into());
            return Ok(());
        } else if self.word.is_empty() {
            return Err("expected a word: words are separated by single spaces, with none at the ends of a line".into());
        }
        self.check_word()?;
        self.word.clear();
        self.count += 1;
        let count = self.count;
        let wanted = self.lines.words();
        let refuse = |cause: String| Err(cause.into());
        match (byte, count == wanted) {
            (b' ', false) => Ok(()),
            (b' ', true) => refuse(format!("expected the end of the line after {count} word(s)")),
            (_, false) => refuse(format!("expected {wanted} words on this line, found {count}")),
            (_, true) => {
                self.count = 0;
                self.lines.next_line();
                Ok(())
            }
        }
    }

    fn is_complete(&self) -> bool {
        self.lines.words() == 0
    }
}

pub fn plain_number(word: &str) -> Result<i64, String> {
    let is_plain = !word.starts_with(['+', '0']) && !word.starts_with("-0") || word == "0";
    word.parse().ok().filter(|_| is_plain).ok_or_else(|| {
        format!("expected a whole number within the limits, with no plus sign or leading zero, found \"{word}\"")
    })
}
