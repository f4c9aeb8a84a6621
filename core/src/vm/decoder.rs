//! Runs each message and writes its line.

use super::parser::{Event, Parser};
use super::{Instruction, Memory};
use crate::engine::{Engine, Rules};
use crate::error::Expected;
use crate::line::Line;
use crate::token::{Cut, Token};
use crate::{Decoder, End, ErrorKind, Place, Progress};

/// The decoder of `vm`. Each message gives a line, `MENSAGEM: [text]`.
///
/// ```
/// use decifra_core::{Decoder, vm::{Sparse, Vm}};
///
/// let mut memory = Sparse::<100>::new();
/// let input = *b"7\n18 1 1 1 42 1 0\n0\n";
/// let text: Result<Vec<u8>, _> = Vm::new(&mut memory).bytes(input).collect();
/// assert_eq!(text.unwrap(), b"MENSAGEM: [B]\n");
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vm<'m, M: ?Sized> {
    engine: Engine,
    rules: Messages<'m, M>,
}

impl<'m, M: Memory + ?Sized> Vm<'m, M> {
    /// Makes a decoder at the start of an input. It clears `memory` as each message begins.
    pub const fn new(memory: &'m mut M) -> Self {
        Self { engine: Engine::new(), rules: Messages { parser: Parser::new(), memory } }
    }
}

impl<M: Memory + ?Sized> Decoder for Vm<'_, M> {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        self.engine.decode(&mut self.rules, input, output)
    }

    fn reset(&mut self) {
        (self.engine, self.rules.parser) = (Engine::new(), Parser::new());
    }

    fn place(&self) -> Place {
        self.engine.place()
    }
}

#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Messages<'m, M: ?Sized> {
    pub parser: Parser,
    pub memory: &'m mut M,
}

impl<M: Memory + ?Sized> Messages<'_, M> {
    #[inline(always)]
    pub fn run(&mut self, event: Event, line: &mut Line<'_>) -> Result<Option<End>, ErrorKind> {
        match event {
            Event::Nothing => {}
            Event::Message => {
                self.memory.clear();
                line.text(b"MENSAGEM: [");
            }
            Event::Instruction(Instruction::Halt) => _ = line.text(b"]\n"),
            Event::Instruction(instruction) => {
                if let Some(letter) = instruction.run(self.memory).or(Err(ErrorKind::MemoryFull))? {
                    line.text(&[letter]);
                }
            }
            Event::End(end) => return Ok(Some(end)),
        }
        Ok(None)
    }
}

impl<M: Memory + ?Sized> Rules for Messages<'_, M> {
    fn cut(&self) -> Cut {
        self.parser.cut()
    }

    fn take(
        &mut self,
        token: &mut Token<'_>,
        line: &mut Line<'_>,
    ) -> Result<Option<End>, ErrorKind> {
        let before = self.parser;
        let event = self.parser.word(token.bytes)?;
        self.run(event, line).inspect_err(|_| self.parser = before)
    }

    fn expected(&self) -> Expected {
        self.parser.expected()
    }

    #[cfg(feature = "simd")]
    fn take_many(&mut self, run: &mut crate::simd::Run<'_>) {
        run.vm(self);
    }
}
