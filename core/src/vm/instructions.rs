//! Reads instructions without running them.

use core::iter::FusedIterator;

use super::Instruction;
use super::parser::{Event, Parser};
use crate::token::Tokens;
use crate::{CTRL_Z, End, Error, Place};

/// The instructions of a `vm` input, read lazily with the same checks as [`Vm`](super::Vm).
///
/// Each [`Instruction::Halt`] ends a message. The iterator ends after an error.
///
/// ```
/// use decifra_core::vm::{Instruction, Instructions};
///
/// let program = Instructions::new(*b"4\n42 7 0 99\n0\n");
/// assert!(program.eq([Ok(Instruction::Print { cell: 7 }), Ok(Instruction::Halt)]));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use = "iterators are lazy"]
pub struct Instructions<I> {
    input: I,
    /// A byte taken from `input` that `tokens` has not read yet.
    unread: Option<u8>,
    tokens: Tokens,
    parser: Parser,
    stopped: bool,
    end: Option<End>,
}

impl<I: Iterator<Item = u8>> Instructions<I> {
    /// Starts at the beginning of `input`.
    pub fn new(input: impl IntoIterator<IntoIter = I>) -> Self {
        let (tokens, parser) = (Tokens::new(), Parser::new());
        Self { input: input.into_iter(), unread: None, tokens, parser, stopped: false, end: None }
    }

    /// How the input ended, once the iterator has ended without an error.
    pub fn end(&self) -> Option<End> {
        self.end
    }

    /// How far into the input the iterator has come.
    pub fn place(&self) -> Place {
        self.tokens.text.place
    }
}

impl<I: Iterator<Item = u8>> Iterator for Instructions<I> {
    type Item = Result<Instruction, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.stopped {
            let mut input = &[self.unread.or_else(|| self.input.next()).unwrap_or(CTRL_Z)][..];
            let token = self.tokens.next(&mut input, self.parser.cut());
            self.unread = input.first().copied();
            let Some(token) = token else { continue };
            match self.parser.word(token.bytes) {
                Ok(Event::Nothing | Event::Message) => {}
                Ok(Event::Instruction(instruction)) => return Some(Ok(instruction)),
                Ok(Event::End(end)) => (self.stopped, self.end) = (true, Some(end)),
                Err(kind) => {
                    self.stopped = true;
                    return Some(Err(Error::new(kind, token, self.parser.expected())));
                }
            }
        }
        None
    }
}

impl<I: Iterator<Item = u8>> FusedIterator for Instructions<I> {}
