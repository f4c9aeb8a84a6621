//! Gathers bytes into words, for the formats that are made of them.

use super::normalise::Character;
use super::output::Output;
use super::step::{Outcome, Rules, Step, Stream};
use super::token::Token;
use crate::error::Expected;

/// Stands in for the separator of a word that is too long, or that the end of the input ends.
const NO_SEPARATOR: Character = Character { byte: b' ', width: 0 };

/// The rules of a format that is made of words.
pub trait WordRules {
    /// The kind of the next word.
    fn token_kind(&self) -> TokenKind;

    /// Takes a word that has ended, or that has just become too long.
    fn on_token(&mut self, token: &Token, output: &mut Output) -> Outcome;

    /// What it means if no word comes after the last one.
    fn on_no_token(&mut self) -> Outcome;

    /// As [`Rules::expected`].
    fn expected(&self) -> Expected;
}

/// What ends a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Whitespace, or becoming too long.
    Word,
    /// Those, and the punctuation of `(1,2,3)`.
    Coordinate,
    /// Only whitespace: the word is not read, so it may have any length.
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
            stream.output.rewind();
            Some(end_word(self, Character::plain(byte), stream))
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
            stream.conclude(self.on_no_token());
        }
    }

    fn expected(&self) -> Expected {
        WordRules::expected(self)
    }
}

/// Gives the rules the word in front of `separator`, if there is one.
///
/// A chip saves flash with one copy of this. A processor with memory to spare saves the call.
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
