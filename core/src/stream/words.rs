//! Gathers bytes into words, for the formats that are made of them.

use super::normalise::Character;
use super::output::Output;
use super::step::{Outcome, Rules, Step, Stream};
use super::token::Token;
use crate::error::Expected;

/// Ends a word that has no separator: one that is too long, or the last of the input.
const NO_SEPARATOR: Character = Character { byte: b' ', width: 0 };

/// The rules of a format that is made of words.
pub trait WordRules {
    /// The kind of the next word.
    fn token_kind(&self) -> TokenKind;

    /// Takes a word that has ended, or that has just become too long.
    fn on_token(&mut self, token: &Token, output: &mut Output) -> Outcome;

    /// Takes the end of the input, when all its words have been taken.
    fn on_end_of_words(&mut self) -> Outcome;

    /// As [`Rules::expected`].
    fn expected(&self) -> Expected {
        Expected::default()
    }
}

/// The kinds of word, which differ in where they end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// It ends at whitespace, or when it becomes too long.
    Word,
    /// It also ends at the punctuation of `(1,2,3)`.
    Coordinate,
    /// It ends only at whitespace. Nothing reads it, so it may have any length.
    Unused,
}

impl TokenKind {
    #[inline(always)]
    pub fn is_separator(self, byte: u8) -> bool {
        match byte {
            // From tab to CR, these are the bytes that `scanf` skips.
            b' ' | b'\t'..=b'\r' => true,
            b',' | b'(' | b')' => self == Self::Coordinate,
            _ => false,
        }
    }
}

impl<R: WordRules> Rules for R {
    #[inline(always)]
    fn on_common_byte(&mut self, byte: u8, stream: &mut Stream) -> Option<Step> {
        if stream.token.push_digit(byte) {
            Some(Step::Continue)
        } else if matches!(byte, b' ' | b'\n') {
            stream.output.clear();
            Some(end_word(self, Character::plain(byte), stream))
        } else if byte == b'-' && stream.token.is_empty() {
            stream.token.push_non_digit(byte);
            Some(Step::Continue)
        } else {
            None
        }
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) -> Step {
        let kind = self.token_kind();
        if kind.is_separator(character.byte) {
            return end_word(self, character, stream);
        }
        if kind == TokenKind::Unused {
            // Nothing reads this word, so only its last bytes are kept.
            stream.token.discard();
        }
        stream.token.push_non_digit(character.byte);
        if stream.token.is_too_long() {
            return end_word(self, NO_SEPARATOR, stream);
        }
        Step::Continue
    }

    fn on_end(&mut self, stream: &mut Stream) {
        end_word(self, NO_SEPARATOR, stream);
        if !stream.has_stopped() {
            stream.conclude(self.on_end_of_words());
        }
    }

    fn expected(&self) -> Expected {
        WordRules::expected(self)
    }
}

/// Gives the rules the word in front of `separator`, if there is one.
///
/// A chip has one copy of this function, to save flash. Elsewhere it is inlined, for speed.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn end_word(rules: &mut impl WordRules, separator: Character, stream: &mut Stream) -> Step {
    if !stream.token.is_empty() {
        let outcome = rules.on_token(&stream.token, &mut stream.output);
        stream.conclude(outcome);
    }
    stream.token.end_word_with(separator);
    Step::Check
}
