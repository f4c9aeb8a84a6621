//! The statement of `plang`.

use crate::fault::{ErrorKind, Expected};
use crate::rules::{Rules, Taken};
use crate::stream::{CTRL_Z, Token, TokenKind};

/// A byte that is still to be decoded, and the `p` or `P` in front of it, if any.
pub(crate) struct Pair {
    pub(crate) p: Option<u8>,
    pub(crate) byte: u8,
}

/// The rules have no state, since a `p` that waits for its letter is the token.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PlangRules;

impl Rules for PlangRules {
    type Event = Pair;

    fn token_kind(&self) -> TokenKind {
        TokenKind::P
    }

    #[inline(always)]
    fn on_token(&mut self, token: &Token, byte: u8) -> Taken<Pair> {
        match (token.bytes().first().copied(), byte) {
            // Something must follow a `p` on its line.
            (Some(_), b'\n' | CTRL_Z) => Err(ErrorKind::PWithoutLetter),
            // A letter must have a `p`, and nothing else needs one.
            (None, letter) if letter.is_ascii_alphabetic() => Err(ErrorKind::LetterWithoutP),
            // The last line gets a line end even if the input has none.
            (None, CTRL_Z) => Ok((token.start.column > 1).then_some(Pair { p: None, byte: b'\n' })),
            (p, byte) => Ok(Some(Pair { p, byte })),
        }
    }

    fn format_has_ended(&self) -> bool {
        false
    }

    fn expected(&self) -> Expected {
        Expected::default()
    }

    fn reset(&mut self) {}
}
