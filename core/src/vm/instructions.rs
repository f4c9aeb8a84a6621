//! Reads instructions without running them.

use core::iter::FusedIterator;

use super::machine::{Executor, Instruction};
use super::memory::MemoryFull;
use super::rules::VmRules;
use crate::error::Error;
use crate::place::Place;
use crate::status::Status;
use crate::stream::{CTRL_Z, Queue, Stream, WordRules};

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
    stream: Stream,
    rules: VmRules<Option<Instruction>>,
    /// Whether the end or the error has been returned.
    is_reported: bool,
}

/// A machine that only keeps the last instruction, for the iterator to take.
impl Executor for Option<Instruction> {
    fn begin_message(&mut self, _: &mut Queue) {}

    fn execute(&mut self, instruction: Instruction, _: &mut Queue) -> Result<(), MemoryFull> {
        *self = Some(instruction);
        Ok(())
    }
}

impl<I: Iterator<Item = u8>> Instructions<I> {
    /// Starts at the beginning of `input`.
    pub fn new(input: impl IntoIterator<IntoIter = I>) -> Self {
        Self {
            input: input.into_iter(),
            stream: Stream::new(),
            rules: VmRules::new(None),
            is_reported: false,
        }
    }

    /// How far into the input the iterator has come.
    pub fn place(&self) -> Place {
        self.stream.token.end()
    }
}

impl<I: Iterator<Item = u8>> Iterator for Instructions<I> {
    type Item = Result<Instruction, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.stream.has_stopped() {
            self.stream.push(&mut self.rules, self.input.next().unwrap_or(CTRL_Z));
            if let Some(instruction) = self.rules.machine.take() {
                return Some(Ok(instruction));
            }
        }
        let is_reported = core::mem::replace(&mut self.is_reported, true);
        match self.stream.status(self.rules.expected()) {
            Status::Failed(error) if !is_reported => Some(Err(error)),
            _ => None,
        }
    }
}

impl<I: Iterator<Item = u8>> FusedIterator for Instructions<I> {}
