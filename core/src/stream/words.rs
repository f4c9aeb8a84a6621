//! Gathers bytes into words, for the formats that are made of them.

use super::normalise::{Character, is_whitespace};
use super::queue::Queue;
use super::step::{Rules, Source, Step, Stop, Stream};
use super::token::Token;
use crate::fault::{ErrorKind, Expected};

/// Ends a word that has no separator: one that is too long, or the last of the input.
const NO_SEPARATOR: Character = Character { byte: b' ', width: 0 };

/// The rules of a format that is made of words.
pub(crate) trait WordRules {
    /// The kind of the next word.
    fn token_kind(&self) -> TokenKind;

    /// Takes a word that has ended, or that has just become too long.
    fn on_token(&mut self, token: &Token, output: &mut Queue) -> Result<(), ErrorKind>;

    /// As [`Rules::format_has_ended`]. An input that ends any earlier is cut short.
    fn format_has_ended(&self) -> bool;

    /// As [`Rules::expected`].
    fn expected(&self) -> Expected;

    /// Takes the word in front of `separator`, if there is one.
    ///
    /// A chip has one copy of this for each format, to save flash. Elsewhere it is inlined, for speed.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn end_word(&mut self, separator: Character, stream: &mut Stream) {
        if !stream.token.is_empty() {
            if let Err(kind) = self.on_token(&stream.token, &mut stream.output) {
                return stream.stop_at_token(kind);
            }
            stream.token.lines.pass_word();
        }
        stream.token.end_word_with(separator);
    }
}

/// The kinds of word, which differ in where they end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// It ends at whitespace, or when it becomes too long.
    Word,
    /// It also ends at the punctuation of `(1,2,3)`.
    Coordinate,
    /// It ends only at whitespace. It is only counted, so it may have any length.
    Unused,
}

impl TokenKind {
    pub(crate) fn is_separator(self, byte: u8) -> bool {
        is_whitespace(byte) || (self == Self::Coordinate && matches!(byte, b',' | b'(' | b')'))
    }
}

impl<R: WordRules> Rules for R {
    #[inline(always)]
    fn on_common_bytes(&mut self, mut next: impl Source, stream: &mut Stream) -> Option<Step> {
        loop {
            match stream.token.push_digits(&mut next)? {
                separator @ (b' ' | b'\n') => {
                    self.end_word(Character::plain(separator), stream);
                    return Some(Step::Check);
                }
                // Half of all amounts are negative, so their sign is a common byte too.
                b'-' if stream.token.is_empty() => stream.token.push_other(b'-'),
                unusual => return Some(Step::Normalise(unusual)),
            }
        }
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) {
        let kind = self.token_kind();
        if kind.is_separator(character.byte) {
            return self.end_word(character, stream);
        }
        stream.token.push_to_word(character.byte);
        if stream.token.is_too_long() && kind != TokenKind::Unused {
            self.end_word(NO_SEPARATOR, stream);
        }
    }

    fn on_end(&mut self, stream: &mut Stream) {
        self.end_word(NO_SEPARATOR, stream);
        if stream.has_stopped() {
            return;
        }
        if WordRules::format_has_ended(self) {
            stream.stop(Stop::Done);
        } else {
            stream.stop_at_token(ErrorKind::CutShort);
        }
    }

    fn format_has_ended(&self) -> bool {
        WordRules::format_has_ended(self)
    }

    fn expected(&self) -> Expected {
        WordRules::expected(self)
    }
}
