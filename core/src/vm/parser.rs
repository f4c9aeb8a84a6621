//! Turns the words of messages into instructions.

use core::ops::RangeInclusive;

use super::{ADD, CELLS, HALT, Instruction, MAX_AMOUNT, MAX_WORDS, PRINT};
use crate::error::{Expected, within};
use crate::token::{Cut, number};
use crate::{End, ErrorKind, Field};

/// The word that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Next {
    Count,
    Opcode,
    FirstCell,
    LastCell { first: u32 },
    Amount { first: u32, last: u32 },
    PrintedCell,
    Unused,
}

impl Next {
    #[inline(always)]
    pub fn field(self) -> (Field, RangeInclusive<i64>) {
        const LAST_CELL: i64 = CELLS as i64 - 1;
        match self {
            Self::Count => (Field::Count, 0..=MAX_WORDS.into()),
            Self::Opcode => (Field::Opcode, HALT.into()..=PRINT.into()),
            Self::FirstCell => (Field::FirstCell, 0..=LAST_CELL),
            Self::LastCell { first } => (Field::LastCell, first.into()..=LAST_CELL),
            Self::Amount { .. } => (Field::Amount, (-MAX_AMOUNT).into()..=MAX_AMOUNT.into()),
            Self::PrintedCell => (Field::PrintedCell, 1..=LAST_CELL),
            Self::Unused => (Field::Unused, 0..=0),
        }
    }
}

/// What a word completes.
pub(crate) enum Event {
    Nothing,
    Message,
    Instruction(Instruction),
    End(End),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Parser {
    pub next: Next,
    /// The message's count N, and how many of those words are still to come.
    count: u32,
    pub left: u32,
    follows_message: bool,
}

impl Parser {
    pub const fn new() -> Self {
        Self { next: Next::Count, count: 0, left: 0, follows_message: false }
    }

    pub fn cut(&self) -> Cut {
        if self.next == Next::Unused { Cut::Unused } else { Cut::Word }
    }

    /// Takes a word, or the end of the input if `word` is empty. A fault changes nothing.
    pub fn word(&mut self, word: &[u8]) -> Result<Event, ErrorKind> {
        match (self.next, word) {
            (Next::Count, []) => Ok(Event::End(End::NoFinalZero)),
            (_, []) => Err(ErrorKind::CutShort),
            (Next::Unused, _) => self.number(0),
            _ => self.number(number(word)?),
        }
    }

    #[inline(always)]
    pub fn number(&mut self, number: i64) -> Result<Event, ErrorKind> {
        let checked = within(self.next.field().1, number).map(|number| number as i32);
        let (next, instruction) = match self.next {
            Next::Count => return Ok(self.open(checked? as u32)),
            // An instruction must leave a word for HALT.
            Next::Opcode => match checked {
                Ok(ADD) if self.left > 4 => (Next::FirstCell, None),
                Ok(PRINT) if self.left > 2 => (Next::PrintedCell, None),
                Ok(HALT) => (Next::Unused, Some(Instruction::Halt)),
                Ok(ADD | PRINT) => return Err(ErrorKind::NoHalt),
                _ => return Err(ErrorKind::UnknownOpcode),
            },
            Next::FirstCell => (Next::LastCell { first: checked? as u32 }, None),
            Next::LastCell { first } => (Next::Amount { first, last: checked? as u32 }, None),
            Next::Amount { first, last } => {
                (Next::Opcode, Some(Instruction::Add { first, last, amount: checked? }))
            }
            Next::PrintedCell => (Next::Opcode, Some(Instruction::Print { cell: checked? as u32 })),
            Next::Unused => (Next::Unused, None),
        };
        self.next = next;
        self.count_off(1);
        Ok(instruction.map_or(Event::Nothing, Event::Instruction))
    }

    #[inline]
    fn open(&mut self, count: u32) -> Event {
        if count == 0 {
            return Event::End(End::Complete);
        }
        (self.next, self.count, self.left) = (Next::Opcode, count, count);
        Event::Message
    }

    #[inline]
    pub fn count_off(&mut self, words: u32) {
        self.left -= words;
        if self.left == 0 {
            (self.next, self.follows_message) = (Next::Count, true);
        }
    }

    pub fn expected(&self) -> Expected {
        let Self { next, count, left, follows_message } = *self;
        let (field, limits) = next.field();
        let (min, max) = (*limits.start() as i32, *limits.end());
        Expected { field: Some(field), min, max, count, left, follows_message }
    }
}
