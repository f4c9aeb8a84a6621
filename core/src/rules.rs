//! The second stage, in which tokens become events.

use crate::fault::{ErrorKind, Expected};
use crate::stream::{Token, TokenKind};

/// What comes of a token: a `T`, nothing, or a fault.
pub(crate) type Taken<T> = Result<Option<T>, ErrorKind>;

/// A format's grammar and limits. Rules only look at a token: they move no stream, and print nothing.
pub(crate) trait Rules {
    /// A whole part of an input, such as an instruction.
    type Event;

    /// The kind of the next token.
    fn token_kind(&self) -> TokenKind;

    /// Takes a token, which may be empty, and the byte at its `end`. That is a Ctrl-Z at the end of
    /// the input. After a fault, [`expected`](Self::expected) still describes the token.
    fn on_token(&mut self, token: &Token, end: u8) -> Taken<Self::Event>;

    /// As [`Decoder::format_has_ended`](crate::Decoder::format_has_ended).
    fn format_has_ended(&self) -> bool;

    /// What the next token should be, to explain a fault.
    fn expected(&self) -> Expected;

    /// Starts on a new input.
    fn reset(&mut self);
}
