//! Cuts clean text into tokens: words, or single bytes.

use core::mem;

use crate::text::Text;
use crate::{CTRL_Z, ErrorKind, Place};

/// The most bytes in a word, so that endless junk is refused at once.
pub(crate) const LONGEST_WORD: usize = 32;
/// Numbers stop growing here: past every limit of every format, and far from overflow.
const HUGE: i64 = 1 << 56;

/// How to cut the next token.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    Byte,
    Word,
    /// A word that `,`, `(` and `)` end too.
    Coordinate,
    /// A word of any length, of which only the start is kept.
    Unused,
}

impl Cut {
    fn is_blank(self, byte: u8) -> bool {
        match byte {
            b' ' | b'\t' | b'\n' => self != Self::Byte,
            b',' | b'(' | b')' => self == Self::Coordinate,
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    /// Empty at the end of the input.
    pub bytes: &'a [u8],
    pub place: Place,
}

/// The value of a word: an optional sign, then digits.
pub(crate) fn number(word: &[u8]) -> Result<i64, ErrorKind> {
    if word.len() > LONGEST_WORD {
        return Err(ErrorKind::TooLong);
    }
    let ([b'+' | b'-', digits @ ..] | digits) = word;
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return Err(ErrorKind::NotANumber);
    }
    let size = digits.iter().fold(0, |size, digit| HUGE.min(size * 10 + i64::from(digit - b'0')));
    Ok(if word.first() == Some(&b'-') { -size } else { size })
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Tokens {
    pub text: Text,
    /// The token so far. It has room for the one byte that makes a word too long.
    bytes: [u8; LONGEST_WORD + 1],
    length: u8,
    start: Place,
}

impl Tokens {
    pub const fn new() -> Self {
        Self { text: Text::new(), bytes: [0; LONGEST_WORD + 1], length: 0, start: Place::START }
    }

    /// Takes the next token off `input`, or all of `input` if no token ends in it.
    #[inline(never)] // Or its locals would lie on the stack while the rules run.
    pub fn next(&mut self, input: &mut &[u8], cut: Cut) -> Option<Token<'_>> {
        loop {
            if self.is_between_tokens() {
                self.start = self.text.place;
            }
            let byte = self.text.next(input)?;
            let complete = if byte == CTRL_Z {
                true
            } else if cut.is_blank(byte) {
                !self.is_between_tokens()
            } else {
                if let Some(slot) = self.bytes.get_mut(usize::from(self.length)) {
                    *slot = byte;
                    self.length += 1;
                }
                cut == Cut::Byte || (cut != Cut::Unused && usize::from(self.length) > LONGEST_WORD)
            };
            if complete {
                let bytes = self.bytes.get(..mem::take(&mut self.length).into())?;
                return Some(Token { bytes, place: self.start });
            }
        }
    }

    /// The start of a token that has not ended yet.
    pub fn so_far(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }

    pub fn is_between_tokens(&self) -> bool {
        self.length == 0
    }
}
