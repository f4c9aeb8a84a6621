//! The bytes that wait for a later one to give them a meaning: a word, or the `p` of `plang`.

use super::normalise::Character;
use crate::error::{ErrorKind, Fault};
use crate::place::Place;

/// The most bytes in a word, so that endless junk is refused at once.
pub const LONGEST_WORD: usize = 32;
/// Any number of this many digits fits in an `i32`.
const SHORT_DIGITS: usize = 9;
/// Numbers stop growing here: past every limit of every format, and far from overflow.
const HUGE: i64 = 1 << 56;

/// The token so far. Its place moves only when it ends, since a 64-bit sum is slow on a chip.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Stream`.
pub struct Token {
    /// The place of the first byte.
    pub start: Place,
    length: usize,
    /// How many of the bytes are not digits.
    non_digits: u32,
    /// The value of the digits, which is right while they are few.
    value: u32,
    /// It has room for the one byte that makes a word too long.
    bytes: [u8; LONGEST_WORD + 1],
}

impl Token {
    #[inline(always)]
    pub const fn new() -> Self {
        Self { length: 0, non_digits: 0, value: 0, start: Place::START, bytes: [0; _] }
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn is_too_long(&self) -> bool {
        self.length > LONGEST_WORD
    }

    /// The place of the next byte of input.
    pub fn end(&self) -> Place {
        Place { column: self.start.column + self.length as u64, ..self.start }
    }

    /// Adds any byte.
    #[inline(always)]
    pub fn push(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(self.length) {
            (*slot, self.length) = (byte, self.length + 1);
        }
    }

    /// Adds a byte to a word, outside its running value.
    #[inline]
    pub fn push_non_digit(&mut self, byte: u8) {
        self.push(byte);
        self.non_digits = self.non_digits.wrapping_add(1);
    }

    /// Adds `byte` if it is a digit that does not make the word too long, and says whether it did.
    #[inline(always)]
    pub fn push_digit(&mut self, byte: u8) -> bool {
        let (digit, length) = (u32::from(byte).wrapping_sub(b'0'.into()), self.length);
        let fits = digit < 10 && length < LONGEST_WORD;
        if fits {
            (self.bytes[length], self.length) = (byte, self.length + 1);
            self.value = self.value.wrapping_mul(10).wrapping_add(digit);
        }
        fits
    }

    /// Starts the next token after this one and the character that ended it.
    #[inline(always)]
    pub fn end_with(&mut self, Character { byte, width }: Character) {
        self.start.pass(self.length + usize::from(width), byte);
        self.length = 0;
    }

    /// The same for a word.
    #[inline(always)]
    pub fn end_word_with(&mut self, character: Character) {
        self.end_with(character);
        (self.non_digits, self.value) = (0, 0);
    }

    /// Starts the next token straight after this one.
    pub fn discard(&mut self) {
        (self.start, self.length) = (self.end(), 0);
    }

    /// The word's value.
    #[inline(always)]
    pub fn number(&self) -> Result<i64, ErrorKind> {
        self.short_number().map_or_else(|| self.parse(), |short| Ok(short.into()))
    }

    /// The same in 32 bits, which are faster on a chip. A value that does not fit is outside
    /// every 32-bit limit, and so is the `i32::MAX` that stands for it.
    #[inline(always)]
    pub fn small_number(&self) -> Result<i32, ErrorKind> {
        match self.short_number() {
            Some(number) => Ok(number),
            None => Ok(i32::try_from(self.parse()?).unwrap_or(i32::MAX)),
        }
    }

    /// The running value, if the word is a few digits with at most a minus sign.
    #[inline(always)]
    fn short_number(&self) -> Option<i32> {
        match (self.non_digits, self.length) {
            (0, ..=SHORT_DIGITS) => Some(self.value as i32),
            (1, 2..=SHORT_DIGITS) if self.bytes[0] == b'-' => Some(-(self.value as i32)),
            _ => None,
        }
    }

    /// The value of any word, read again from its bytes.
    #[inline(never)]
    fn parse(&self) -> Result<i64, ErrorKind> {
        parse_number(self.bytes())
    }

    /// A fault of this token.
    #[inline]
    pub fn blame(&self, kind: ErrorKind) -> Fault {
        Fault::new(kind, self.start, self.bytes())
    }
}

/// The value of a word: an optional sign, then digits.
#[inline]
pub fn parse_number(word: &[u8]) -> Result<i64, ErrorKind> {
    let ([b'+' | b'-', digits @ ..] | digits) = word;
    if word.len() > LONGEST_WORD {
        return Err(ErrorKind::TooLong);
    } else if digits.is_empty() {
        return Err(ErrorKind::NotANumber);
    }
    let mut size = 0;
    for &digit in digits {
        if !digit.is_ascii_digit() {
            return Err(ErrorKind::NotANumber);
        } else if size < HUGE {
            size = size * 10 + i64::from(digit - b'0');
        }
    }
    Ok(if matches!(word, [b'-', ..]) { -size } else { size })
}
