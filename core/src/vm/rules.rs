//! The statement of `vm`: its limits, and how a message is read.

use core::ops::RangeInclusive;

use super::layout::LinesSeen;
use super::machine::{ADD, HALT, Instruction, PRINT, VmSink};
use super::memory::LAST_CELL;
use crate::fault::{ErrorKind, Expected, Field};
use crate::stream::{LineStarts, Queue, Token, TokenKind, WordRules};

/// The most words in a message.
pub const MAX_WORDS: u32 = 4_000_000;
/// The largest amount of an ADD, up or down. A message has under 10⁶ ADDs, so cells fit in `i32`.
pub const MAX_AMOUNT: i32 = 1000;

/// The words of each instruction, with its opcode.
const ADD_WORDS: u32 = 4;
const PRINT_WORDS: u32 = 2;

/// What stands for an unused word that has no value. It is neither a count nor an opcode.
const NOT_A_NUMBER: i32 = -1;

/// What each word may be. An ADD's last cell starts from its first.
pub(crate) const COUNTS: RangeInclusive<i32> = 0..=MAX_WORDS as i32;
pub(crate) const FIRST_CELLS: RangeInclusive<i32> = 0..=LAST_CELL as i32;
pub(crate) const AMOUNTS: RangeInclusive<i32> = -MAX_AMOUNT..=MAX_AMOUNT;
pub(crate) const PRINTED_CELLS: RangeInclusive<i32> = 1..=LAST_CELL as i32;

#[inline(always)]
fn within(limits: RangeInclusive<i32>, number: i32) -> Result<i32, ErrorKind> {
    if limits.contains(&number) { Ok(number) } else { Err(ErrorKind::OutOfRange) }
}

/// What the next word is for, with what has been read of its instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)] // A tag of one byte makes the code smaller and quicker than one of four.
enum VmWord {
    Count,
    Opcode,
    FirstCell,
    LastCell {
        first: u32,
    },
    Amount {
        first: u32,
        last: u32,
    },
    PrintedCell,
    /// It comes after HALT, and is only counted.
    Unused,
    /// It comes after the final `0`, and is a fault.
    End,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct VmRules<M> {
    next: VmWord,
    /// The message's count N, and how many of those words are still to come.
    count: u32,
    left: u32,
    follows_message: bool,
    pub(crate) layout: LinesSeen,
    pub(crate) sink: M,
}

impl<M: VmSink> VmRules<M> {
    pub(crate) const fn new(sink: M) -> Self {
        Self {
            next: VmWord::Count,
            count: 0,
            left: 0,
            follows_message: false,
            layout: LinesSeen::CountWithOthers,
            sink,
        }
    }

    pub(crate) fn reset(&mut self) {
        self.next = VmWord::Count;
        self.count = 0;
        self.left = 0;
        self.follows_message = false;
        self.layout = LinesSeen::CountWithOthers;
    }

    /// Takes a word. A faulty one is not taken, and gives the same fault if it comes again.
    #[inline(always)]
    pub(crate) fn on_number(
        &mut self,
        number: i32,
        lines: LineStarts,
        output: &mut Queue,
    ) -> Result<(), ErrorKind> {
        match self.next {
            VmWord::Count if number == 0 => {
                self.next = VmWord::End;
                return Ok(());
            }
            VmWord::Count => {
                let count = within(COUNTS, number)? as u32;
                self.layout.on_count(lines)?;
                self.count = count;
                self.left = count;
                self.next = VmWord::Opcode;
                self.sink.begin_message(count, output);
                return Ok(());
            }
            // After any other instruction, one of the message's words must be left for HALT.
            VmWord::Opcode => {
                self.layout.on_opcode(lines)?;
                match number {
                    ADD if self.left > ADD_WORDS => self.next = VmWord::FirstCell,
                    PRINT if self.left > PRINT_WORDS => self.next = VmWord::PrintedCell,
                    ADD | PRINT => return Err(ErrorKind::NoHalt),
                    HALT => {
                        self.execute(Instruction::Halt, output)?;
                        self.next = VmWord::Unused;
                    }
                    _ => return Err(ErrorKind::UnknownOpcode),
                }
            }
            VmWord::FirstCell => {
                self.layout.on_first_operand(lines);
                self.next = VmWord::LastCell { first: within(FIRST_CELLS, number)? as u32 };
            }
            VmWord::LastCell { first } => {
                let last = within(first as i32..=LAST_CELL as i32, number)? as u32;
                self.next = VmWord::Amount { first, last };
            }
            VmWord::Amount { first, last } => {
                let amount = within(AMOUNTS, number)?;
                self.execute(Instruction::Add { first, last, amount }, output)?;
                self.next = VmWord::Opcode;
            }
            VmWord::PrintedCell => {
                self.layout.on_first_operand(lines);
                let cell = within(PRINTED_CELLS, number)? as u32;
                self.execute(Instruction::Print { cell }, output)?;
                self.next = VmWord::Opcode;
            }
            VmWord::Unused => self.layout.on_unused(number, self.left, lines)?,
            VmWord::End => return Err(ErrorKind::TextAfterEnd),
        }
        self.count_down(1);
        Ok(())
    }

    #[inline(always)]
    fn execute(&mut self, instruction: Instruction, output: &mut Queue) -> Result<(), ErrorKind> {
        self.sink.execute(instruction, output).or(Err(ErrorKind::MemoryFull))
    }

    /// Counts `words` of the message as read. After its last word, a count N comes next.
    #[inline(always)]
    pub(crate) fn count_down(&mut self, words: u32) {
        self.left -= words;
        if self.left == 0 {
            self.next = VmWord::Count;
            self.follows_message = true;
        }
    }
}

impl<M: VmSink> WordRules for VmRules<M> {
    fn token_kind(&self) -> TokenKind {
        if self.next == VmWord::Unused { TokenKind::Unused } else { TokenKind::Word }
    }

    #[inline(always)]
    fn on_token(&mut self, token: &Token, output: &mut Queue) -> Result<(), ErrorKind> {
        let number = match (token.short_number(), self.next) {
            (Some(number), _) => number,
            // An unused word need not be a number, and its value matters only if it starts a line.
            (None, VmWord::Unused) if !token.lines.starts_line() => NOT_A_NUMBER,
            (None, VmWord::Unused | VmWord::End) => token.parse_small().unwrap_or(NOT_A_NUMBER),
            (None, _) => token.parse_small()?,
        };
        let is_unused = matches!(self.next, VmWord::Unused);
        self.on_number(number, token.lines, output)?;
        if is_unused {
            self.sink.unused(token);
        }
        Ok(())
    }

    fn format_has_ended(&self) -> bool {
        matches!(self.next, VmWord::End)
    }

    fn expected(&self) -> Expected {
        let (field, bound) = match self.next {
            VmWord::Count => (Field::Count, 0),
            VmWord::Opcode => (Field::Opcode, 0),
            VmWord::FirstCell => (Field::FirstCell, 0),
            VmWord::LastCell { first } => (Field::LastCell, first),
            VmWord::Amount { .. } => (Field::Amount, 0),
            VmWord::PrintedCell => (Field::PrintedCell, 0),
            VmWord::Unused => (Field::Unused, 0),
            VmWord::End => (Field::AfterFinalZero, 0),
        };
        let Self { count, left, follows_message, .. } = *self;
        Expected { field: Some(field), bound, count, left, follows_message, undetected: None }
    }
}

#[cfg(feature = "simd")]
impl<M> VmRules<M> {
    /// If an opcode comes next, how many words are left for ADDs and PRINTs.
    pub(crate) fn words_before_halt(&self) -> Option<u32> {
        (self.next == VmWord::Opcode).then(|| self.left - 1)
    }

    /// If HALT has been read, how many unused words are still to come.
    pub(crate) fn words_after_halt(&self) -> Option<u32> {
        (self.next == VmWord::Unused).then_some(self.left)
    }
}
