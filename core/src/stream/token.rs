//! The bytes that cannot be decoded until more have come: part of a word, or the `p` of `plang`.

use super::lines::LineStarts;
use super::normalise::Character;
use super::place::Place;
use crate::fault::ErrorKind;

/// The most bytes in a word. Without a limit, endless junk would never be reported.
pub(crate) const LONGEST_WORD: usize = 32;
/// Any number of this many digits fits in an `i32`.
const SHORT_DIGITS: usize = 9;
/// A number stops growing here, which is above every format's limits and cannot overflow.
const HUGE: i64 = 1 << 56;

/// What a word has so far.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u16)] // See `Token::bytes`.
enum Spelling {
    Digits,
    MinusAndDigits,
    Other,
}

/// The token so far. The place is updated once for each token, as 64-bit sums are slow on a chip.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Stream`.
pub(crate) struct Token {
    /// The value of the digits so far, which spares a second pass over most words. It overflows,
    /// and is not used, past `SHORT_DIGITS`.
    value: u32,
    spelling: Spelling,
    /// It is at most one more than `LONGEST_WORD`, since the word ends there.
    length: u8,
    pub(crate) lines: LineStarts,
    /// They start at a multiple of eight, since zeroing them anywhere else links a second `memset`.
    bytes: [u8; LONGEST_WORD],
    /// The place of the first byte.
    pub(crate) start: Place,
}

impl Token {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self {
            length: 0,
            spelling: Spelling::Digits,
            value: 0,
            start: Place::START,
            lines: LineStarts::FIRST,
            bytes: [0; _],
        }
    }

    pub(crate) fn reset(&mut self) {
        self.clear();
        self.start = Place::START;
        self.lines = LineStarts::FIRST;
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.len()).unwrap_or(&self.bytes)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.length.into()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub(crate) fn is_too_long(&self) -> bool {
        self.len() > LONGEST_WORD
    }

    /// The place of the next byte of input.
    pub(crate) fn end(&self) -> Place {
        Place { column: self.start.column + u64::from(self.length), ..self.start }
    }

    /// Adds any byte. One that finds no room is only counted, which makes the word too long.
    #[inline(always)]
    pub(crate) fn push(&mut self, byte: u8) {
        let length = self.len();
        if let Some(slot) = self.bytes.get_mut(length) {
            *slot = byte;
        }
        self.length += 1;
    }

    /// Adds any byte to a word.
    pub(crate) fn push_to_word(&mut self, byte: u8) {
        if byte.is_ascii_digit() {
            self.push(byte);
            self.value = self.value.wrapping_mul(10).wrapping_add((byte - b'0').into());
        } else {
            self.push_other(byte);
        }
    }

    /// Adds a byte that is no digit to a word.
    pub(crate) fn push_other(&mut self, byte: u8) {
        let is_sign = self.is_empty() && byte == b'-';
        self.spelling = if is_sign { Spelling::MinusAndDigits } else { Spelling::Other };
        self.push(byte);
    }

    /// Adds `next` digits for as long as the word is not too long, and returns the byte after them.
    #[inline(always)]
    pub(crate) fn push_digits(&mut self, mut next: impl FnMut() -> Option<u8>) -> Option<u8> {
        // As local variables, these two stay in registers.
        let (mut length, mut value) = (self.len(), self.value);
        let after = loop {
            let Some(byte) = next() else { break None };
            let digit = u32::from(byte).wrapping_sub(b'0'.into());
            match self.bytes.get_mut(length) {
                Some(slot) if digit < 10 => *slot = byte,
                _ => break Some(byte),
            }
            length += 1;
            value = value.wrapping_mul(10).wrapping_add(digit);
        };
        self.length = length as u8;
        self.value = value;
        after
    }

    /// Starts the next word after this one and the `separator` that ended it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn end_word_with(&mut self, separator: Character) {
        if !self.is_empty() {
            self.lines.pass_word();
        }
        self.end_with(separator);
        self.clear();
    }

    /// The same for a token that is no word, and so has no value to clear.
    #[inline(always)]
    pub(crate) fn end_with(&mut self, Character { byte, width }: Character) {
        match byte {
            b'\n' => self.start_line(),
            _ => self.start.column += (self.len() + usize::from(width)) as u64,
        }
        self.length = 0;
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn start_line(&mut self) {
        self.start = Place { line: self.start.line + 1, column: 1 };
        self.lines.pass_line_end();
    }

    fn clear(&mut self) {
        self.length = 0;
        self.spelling = Spelling::Digits;
        self.value = 0;
    }

    /// The word's value.
    #[inline(always)]
    pub(crate) fn number(&self) -> Result<i64, ErrorKind> {
        self.short_number().map_or_else(|| self.parse(), |short| Ok(short.into()))
    }

    /// The value of any word in 32 bits, which are faster on a chip. One that does not fit becomes
    /// `i32::MAX`, so it still fails the check of its limits.
    pub(crate) fn parse_small(&self) -> Result<i32, ErrorKind> {
        Ok(i32::try_from(self.parse()?).unwrap_or(i32::MAX))
    }

    /// The value that grew as the digits came, if they are few and have at most a `-` before them.
    #[inline(always)]
    pub(crate) fn short_number(&self) -> Option<i32> {
        match (self.spelling, self.len()) {
            (Spelling::Digits, ..=SHORT_DIGITS) => Some(self.value as i32),
            (Spelling::MinusAndDigits, 2..=SHORT_DIGITS) => Some(-(self.value as i32)),
            _ => None,
        }
    }

    /// The value of any word, read again from its bytes.
    #[inline(never)]
    pub(crate) fn parse(&self) -> Result<i64, ErrorKind> {
        if self.is_too_long() { Err(ErrorKind::TooLong) } else { parse_number(self.bytes()) }
    }
}

/// The value of a word: an optional sign, then digits.
#[inline]
pub(crate) fn parse_number(word: &[u8]) -> Result<i64, ErrorKind> {
    let ([b'+' | b'-', digits @ ..] | digits) = word;
    if word.len() > LONGEST_WORD {
        return Err(ErrorKind::TooLong);
    } else if digits.is_empty() {
        return Err(ErrorKind::NotANumber);
    }
    let mut magnitude = 0;
    for &digit in digits {
        if !digit.is_ascii_digit() {
            return Err(ErrorKind::NotANumber);
        } else if magnitude < HUGE {
            magnitude = magnitude * 10 + i64::from(digit - b'0');
        }
    }
    Ok(if matches!(word, [b'-', ..]) { -magnitude } else { magnitude })
}
