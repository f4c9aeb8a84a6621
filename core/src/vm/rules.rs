//! The statement of `vm`: its limits, its instructions, and how a message is read and printed.

use core::ops::RangeInclusive;

use super::memory::{CELLS, Memory, MemoryFull};
use crate::error::{ErrorKind, Expected, Field};
use crate::status::End;
use crate::stream::{Outcome, Output, Token, TokenKind, WordRules};

/// The most words in a message.
pub const MAX_WORDS: u32 = 4_000_000;
/// The largest amount of an ADD, up or down. A message has under 10⁶ ADDs, so cells fit in `i32`.
pub const MAX_AMOUNT: i32 = 1000;

/// The opcode of [`Instruction::Add`].
pub const ADD: i32 = 18;
/// The opcode of [`Instruction::Print`].
pub const PRINT: i32 = 42;
/// The opcode of [`Instruction::Halt`].
pub const HALT: i32 = 0;

/// The words of each instruction, with its opcode.
const ADD_WORDS: u32 = 4;
const PRINT_WORDS: u32 = 2;

/// What the word for `field` may be, if it has limits. `first` is the ADD's first cell.
#[inline(always)]
pub fn limits(field: Field, first: u32) -> Option<RangeInclusive<i32>> {
    const LAST_CELL: i32 = CELLS as i32 - 1;
    match field {
        Field::Count => Some(0..=MAX_WORDS as i32),
        Field::FirstCell => Some(0..=LAST_CELL),
        Field::LastCell => Some(first as i32..=LAST_CELL),
        Field::Amount => Some(-MAX_AMOUNT..=MAX_AMOUNT),
        Field::PrintedCell => Some(1..=LAST_CELL),
        _ => None,
    }
}

#[inline(always)]
pub fn is_within_limits(field: Field, first: u32, number: i32) -> bool {
    limits(field, first).is_none_or(|limits| limits.contains(&number))
}

/// An instruction of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Instruction {
    /// `18 A B I`: adds to a range of cells.
    Add {
        /// A, the first cell.
        first: u32,
        /// B, the last cell; not less than A.
        last: u32,
        /// I, what each cell gains.
        amount: i32,
    },
    /// `42 P`: prints the letter for the difference of cell P from the cell before it.
    Print {
        /// P, from 1.
        cell: u32,
    },
    /// `0`: ends the message.
    Halt,
}

impl Instruction {
    /// Runs the instruction, and returns the letter that it prints, if any.
    ///
    /// ```
    /// use decifra_core::vm::{Instruction, Sparse};
    ///
    /// let mut memory = Sparse::<2>::new();
    /// assert_eq!(Instruction::Add { first: 5, last: 9, amount: 106 }.run(&mut memory), Ok(None));
    /// assert_eq!(Instruction::Print { cell: 5 }.run(&mut memory), Ok(Some(b'C')));
    /// ```
    ///
    /// # Errors
    ///
    /// If the memory has no room for an ADD.
    #[inline(always)]
    pub fn run(self, memory: &mut (impl Memory + ?Sized)) -> Result<Option<u8>, MemoryFull> {
        match self {
            Self::Add { first, last, amount } => memory.add(first, last, amount).map(|()| None),
            Self::Print { cell } => Ok(Some(letter(memory.difference(cell)))),
            Self::Halt => Ok(None),
        }
    }
}

/// PRINT writes a space for a negative difference, and else counts from `A`, round the alphabet.
/// The statement is silent on a difference of 0; public solutions print `A`.
pub fn letter(difference: i32) -> u8 {
    if difference < 0 { b' ' } else { b'A' + (difference as u32 % 26) as u8 }
}

/// What receives the instructions as they are read. It may run them, or only list them.
pub trait Machine {
    fn begin_message(&mut self, output: &mut Output);

    fn execute(&mut self, instruction: Instruction, output: &mut Output) -> Result<(), MemoryFull>;
}

/// The statement's machine: each message runs on a cleared memory, and prints one line.
impl<M: Memory + ?Sized> Machine for &mut M {
    #[inline(always)]
    fn begin_message(&mut self, output: &mut Output) {
        self.clear();
        output.push_text(b"MENSAGEM: [");
    }

    #[inline(always)]
    fn execute(&mut self, instruction: Instruction, output: &mut Output) -> Result<(), MemoryFull> {
        if let Some(letter) = instruction.run(*self)? {
            output.push(letter);
        } else if instruction == Instruction::Halt {
            output.push_text(b"]\n");
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct VmRules<M> {
    /// What the next word is for.
    next: Field,
    /// The cells of the ADD that is being read.
    first: u32,
    last: u32,
    /// The message's count N, and how many of those words are still to come.
    count: u32,
    left: u32,
    follows_message: bool,
    machine: M,
}

impl<M: Machine> VmRules<M> {
    pub const fn new(machine: M) -> Self {
        let (next, follows_message) = (Field::Count, false);
        Self { next, first: 0, last: 0, count: 0, left: 0, follows_message, machine }
    }

    pub fn reset(&mut self) {
        (self.next, self.follows_message) = (Field::Count, false);
        (self.count, self.left) = (0, 0);
    }

    /// Takes any word but one after HALT. A faulty word, or the final `0`, changes nothing.
    #[inline(always)]
    pub fn on_number(&mut self, number: i32, output: &mut Output) -> Outcome {
        let is_within = |field| is_within_limits(field, self.first, number);
        self.next = match self.next {
            Field::Count if number == 0 => return Ok(Some(End::Complete)),
            Field::Count if is_within(Field::Count) => {
                (self.next, self.count, self.left) = (Field::Opcode, number as u32, number as u32);
                self.machine.begin_message(output);
                return Ok(None);
            }
            // After any other instruction, one of the message's words must be left for HALT.
            Field::Opcode => match number {
                ADD if self.left > ADD_WORDS => Field::FirstCell,
                PRINT if self.left > PRINT_WORDS => Field::PrintedCell,
                ADD | PRINT => return Err(ErrorKind::NoHalt),
                HALT => {
                    self.execute(Instruction::Halt, output)?;
                    Field::Unused
                }
                _ => return Err(ErrorKind::UnknownOpcode),
            },
            Field::FirstCell if is_within(Field::FirstCell) => {
                self.first = number as u32;
                Field::LastCell
            }
            Field::LastCell if is_within(Field::LastCell) => {
                self.last = number as u32;
                Field::Amount
            }
            Field::Amount if is_within(Field::Amount) => {
                let Self { first, last, .. } = *self;
                self.execute(Instruction::Add { first, last, amount: number }, output)?;
                Field::Opcode
            }
            Field::PrintedCell if is_within(Field::PrintedCell) => {
                self.execute(Instruction::Print { cell: number as u32 }, output)?;
                Field::Opcode
            }
            _ => return Err(ErrorKind::OutOfRange),
        };
        self.count_down(1);
        Ok(None)
    }

    #[inline(always)]
    fn execute(&mut self, instruction: Instruction, output: &mut Output) -> Result<(), ErrorKind> {
        self.machine.execute(instruction, output).or(Err(ErrorKind::MemoryFull))
    }

    /// Counts `words` of the message as read. After its last word, a count N comes next.
    #[inline(always)]
    pub fn count_down(&mut self, words: u32) {
        self.left -= words;
        if self.left == 0 {
            (self.next, self.follows_message) = (Field::Count, true);
        }
    }

    /// For the vector path: if an opcode comes next, how many words are left for ADDs and PRINTs.
    pub fn words_before_halt(&self) -> Option<u32> {
        (self.next == Field::Opcode).then(|| self.left - 1)
    }

    /// For the vector path: if HALT has been read, how many unused words are still to come.
    pub fn words_after_halt(&self) -> Option<u32> {
        (self.next == Field::Unused).then_some(self.left)
    }

    pub fn machine(&mut self) -> &mut M {
        &mut self.machine
    }
}

impl<M: Machine> WordRules for VmRules<M> {
    fn token_kind(&self) -> TokenKind {
        if self.next == Field::Unused { TokenKind::Unused } else { TokenKind::Word }
    }

    #[inline(always)]
    fn on_token(&mut self, token: &Token, output: &mut Output) -> Outcome {
        if self.next == Field::Unused {
            // A word after HALT is only counted, so it need not be a number.
            self.count_down(1);
            return Ok(None);
        }
        self.on_number(token.small_number()?, output)
    }

    fn on_end_of_words(&mut self) -> Outcome {
        if self.next == Field::Count {
            Ok(Some(End::NoFinalZero))
        } else {
            Err(ErrorKind::CutShort)
        }
    }

    fn expected(&self) -> Expected {
        let Self { next, first, count, left, follows_message, .. } = *self;
        let bound = if next == Field::LastCell { first } else { 0 };
        Expected { field: Some(next), bound, count, left, follows_message }
    }
}
