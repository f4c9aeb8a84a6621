//! The statement of `vm`: its limits, and how a message is read.

use core::ops::RangeInclusive;

use super::layout::LinesSeen;
use super::machine::{ADD, HALT, Instruction, PRINT};
use super::memory::LAST_CELL;
use crate::fault::{ErrorKind, Expected, Field};
use crate::rules::{Rules, Taken};
use crate::stream::{LineStarts, Token, TokenKind};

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

pub(crate) enum VmEvent {
    Message { count: u32 },
    Instruction(Instruction),
    Unused,
}

/// How far a message has been read.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct VmRules {
    /// What the next word is for.
    pub(crate) next: Field,
    /// The message's count N, and how many of those words are still to come.
    count: u32,
    pub(crate) left: u32,
    /// The cells of the ADD that is being read.
    first: u32,
    last: u32,
    follows_message: bool,
    pub(crate) layout: LinesSeen,
}

impl VmRules {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self {
            next: Field::Count,
            count: 0,
            left: 0,
            first: 0,
            last: 0,
            follows_message: false,
            layout: LinesSeen::CountWithOthers,
        }
    }

    /// Takes the value of a word.
    #[inline(always)]
    pub(crate) fn on_number(&mut self, number: i32, lines: LineStarts) -> Taken<VmEvent> {
        let instruction = |it| Some(VmEvent::Instruction(it));
        match self.next {
            Field::Count => self.on_count(number, lines),
            // After any other instruction, one of the message's words must be left for HALT.
            Field::Opcode => {
                self.layout.on_opcode(lines)?;
                match number {
                    ADD if self.left > ADD_WORDS => self.go_on(Field::FirstCell, None),
                    PRINT if self.left > PRINT_WORDS => self.go_on(Field::PrintedCell, None),
                    ADD | PRINT => Err(ErrorKind::NoHalt),
                    HALT => {
                        self.next = Field::Unused;
                        self.count_down(1);
                        Ok(instruction(Instruction::Halt))
                    }
                    _ => Err(ErrorKind::UnknownOpcode),
                }
            }
            Field::FirstCell => {
                self.layout.on_first_operand(lines);
                self.first = within(FIRST_CELLS, number)? as u32;
                self.go_on(Field::LastCell, None)
            }
            Field::LastCell => {
                self.last = within(self.first as i32..=LAST_CELL as i32, number)? as u32;
                self.go_on(Field::Amount, None)
            }
            Field::Amount => {
                let Self { first, last, .. } = *self;
                let amount = within(AMOUNTS, number)?;
                self.go_on(Field::Opcode, instruction(Instruction::Add { first, last, amount }))
            }
            Field::PrintedCell => {
                self.layout.on_first_operand(lines);
                let cell = within(PRINTED_CELLS, number)? as u32;
                self.go_on(Field::Opcode, instruction(Instruction::Print { cell }))
            }
            Field::Unused => {
                self.layout.on_unused(number, self.left, lines)?;
                self.count_down(1);
                Ok(Some(VmEvent::Unused))
            }
            // This is a word after the final `0`. No other field is `vm`'s.
            _ => Err(ErrorKind::TextAfterEnd),
        }
    }

    /// Counts a word that cannot be the message's last.
    #[inline(always)]
    fn go_on(&mut self, next: Field, event: Option<VmEvent>) -> Taken<VmEvent> {
        self.next = next;
        self.left -= 1;
        Ok(event)
    }

    #[inline(always)]
    fn on_count(&mut self, number: i32, lines: LineStarts) -> Taken<VmEvent> {
        let count = within(COUNTS, number)? as u32;
        if count == 0 {
            self.next = Field::AfterFinalZero;
            return Ok(None);
        }
        self.layout.on_count(lines)?;
        self.count = count;
        self.left = count;
        self.next = Field::Opcode;
        Ok(Some(VmEvent::Message { count }))
    }

    /// Counts `words` of the message as read. After its last word, a count N comes next.
    #[inline(always)]
    pub(crate) fn count_down(&mut self, words: u32) {
        self.left -= words;
        if self.left == 0 {
            self.next = Field::Count;
            self.follows_message = true;
        }
    }
}

impl Rules for VmRules {
    type Event = VmEvent;

    fn token_kind(&self) -> TokenKind {
        TokenKind::Word
    }

    #[inline(always)]
    fn on_token(&mut self, token: &Token, _: u8) -> Taken<VmEvent> {
        if token.is_empty() {
            return Ok(None);
        }
        let number = match (token.short_number(), self.next) {
            (Some(number), _) => number,
            // An unused word need not be a number, and its value matters only if it starts a line.
            (None, Field::Unused) if !token.lines.starts_line() => NOT_A_NUMBER,
            (None, Field::Unused | Field::AfterFinalZero) => {
                token.parse_small().unwrap_or(NOT_A_NUMBER)
            }
            (None, _) => token.parse_small()?,
        };
        self.on_number(number, token.lines)
    }

    fn format_has_ended(&self) -> bool {
        matches!(self.next, Field::AfterFinalZero)
    }

    fn expected(&self) -> Expected {
        let Self { next, first, count, left, follows_message, .. } = *self;
        let bound = if next == Field::LastCell { first } else { 0 };
        Expected { field: Some(next), bound, count, left, follows_message }
    }

    fn reset(&mut self) {
        *self = Self::new();
    }
}
