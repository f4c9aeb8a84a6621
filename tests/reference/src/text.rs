//! The input as characters and words, each with its place.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::{Conclusion, Place, Refusal};

pub const WHITESPACE: &[u8] = b" \t\n\x0B\x0C";

pub struct Text {
    characters: VecDeque<(u8, Place)>,
    end: Place,
    /// The line of the last word that was taken, or 0.
    last_line: u64,
}

impl Text {
    pub fn new(input: &[u8]) -> Self {
        let (mut rest, mut characters, mut place) =
            (input, VecDeque::with_capacity(input.len()), (1, 1));
        loop {
            let (character, width) = match rest {
                [] | [0x1A, ..] => return Self { characters, end: place, last_line: 0 },
                [0xEF, 0xBB, 0xBF, after @ ..] if place.1 == 1 => {
                    rest = after;
                    continue;
                }
                [b'\r', b'\n' | 0, ..] => (b'\n', 2),
                [b'\r', ..] => (b'\n', 1),
                [0xC2, 0xA0, ..] => (b' ', 2),
                [byte, ..] => (*byte, 1),
            };
            characters.push_back((character, place));
            place = if character == b'\n' {
                (place.0 + 1, 1)
            } else {
                (place.0, place.1 + width as u64)
            };
            rest = &rest[width..];
        }
    }

    pub fn place(&self) -> Place {
        self.characters.front().map_or(self.end, |&(_, place)| place)
    }

    pub fn end(&self) -> Place {
        self.end
    }

    /// How many of the next characters are in `set`.
    pub fn leading(&self, set: &[u8]) -> usize {
        self.characters.iter().take_while(|(character, _)| set.contains(character)).count()
    }

    /// Whether the word that starts here can be judged without more input.
    pub fn has_whole_word(&self, separators: &[u8]) -> bool {
        self.characters.len() > 32
            || self.characters.iter().any(|(byte, _)| separators.contains(byte))
    }

    pub fn character(&mut self) -> Option<(u8, Place)> {
        self.characters.pop_front()
    }

    /// Skips `separators`, and says whether anything is left.
    pub fn has_word(&mut self, separators: &[u8]) -> bool {
        while self.characters.front().is_some_and(|(character, _)| separators.contains(character)) {
            self.character();
        }
        !self.characters.is_empty()
    }

    /// Whether there is another word, and it is the first of its line.
    pub fn starts_line(&mut self, separators: &[u8]) -> bool {
        self.has_word(separators) && self.place().0 > self.last_line
    }

    /// Takes what follows the end of a format.
    pub fn rest(&mut self, separators: &[u8]) -> Conclusion {
        match self.has_word(separators) {
            true => Err(("TextAfterEnd", self.place())),
            false => Ok(self.end),
        }
    }

    /// Takes a word of any length, and the separator that ends it.
    pub fn any_word(&mut self, separators: &[u8]) -> Result<(Vec<u8>, Place), Refusal> {
        if !self.has_word(separators) {
            return Err(("CutShort", self.end));
        }
        let (mut word, place) = (Vec::new(), self.place());
        self.last_line = place.0;
        while let Some((character, _)) =
            self.character().filter(|(character, _)| !separators.contains(character))
        {
            word.push(character);
        }
        Ok((word, place))
    }

    pub fn word(&mut self, separators: &[u8]) -> Result<(Vec<u8>, Place), Refusal> {
        let (word, place) = self.any_word(separators)?;
        if word.len() > 32 { Err(("TooLong", place)) } else { Ok((word, place)) }
    }

    pub fn any_number(&mut self, separators: &[u8]) -> Result<(i128, Place), Refusal> {
        let (word, place) = self.word(separators)?;
        let number = str::from_utf8(&word).ok().and_then(|word| word.parse().ok());
        Ok((number.ok_or(("NotANumber", place))?, place))
    }

    pub fn number(
        &mut self,
        separators: &[u8],
        limits: RangeInclusive<i64>,
    ) -> Result<(i64, Place), Refusal> {
        let (number, place) = self.any_number(separators)?;
        let number = i64::try_from(number).ok().filter(|number| limits.contains(number));
        Ok((number.ok_or(("OutOfRange", place))?, place))
    }
}
