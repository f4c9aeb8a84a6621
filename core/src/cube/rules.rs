//! The statement of `cube`: its limits, and how its cases are read and printed.

use super::numbering::{MAX_SIDE, Numbering, Walk};
use crate::error::{ErrorKind, Expected, Field};
use crate::status::End;
use crate::stream::{Outcome, Output, Token, TokenKind, WordRules};

/// The most cases that are decoded. The statement allows 30,000.
const MAX_CASES: u32 = 1_000_000_000;

/// The largest number for `field` in a cube of `side`. The least is always 1.
#[inline]
pub fn largest(field: Field, side: u32) -> i64 {
    match field {
        Field::Side => MAX_SIDE.into(),
        Field::Cases => MAX_CASES.into(),
        Field::Number => i64::from(side * side) * i64::from(side),
        _ => side.into(),
    }
}

/// What stands between a case and its answer.
pub const CORRESPONDS: &[u8; 15] = b" corresponde a ";

/// What the cases of the input are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mode {
    Numbers,
    Coordinates,
}

impl Mode {
    #[inline]
    pub fn of(token: &Token) -> Result<Self, ErrorKind> {
        match token.bytes() {
            b"N" | b"n" => Ok(Self::Numbers),
            b"C" | b"c" => Ok(Self::Coordinates),
            _ if token.is_too_long() => Err(ErrorKind::TooLong),
            _ => Err(ErrorKind::UnknownMode),
        }
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CubeRules {
    /// What the next word is for.
    next: Field,
    mode: Mode,
    numbering: Numbering,
    /// The coordinates of the case that is being read.
    x: u32,
    y: u32,
    /// The count of cases, and how many of them are still to come.
    count: u32,
    left: u32,
}

impl CubeRules {
    pub const fn new(walk: Walk) -> Self {
        let (next, mode, numbering) = (Field::Side, Mode::Numbers, Numbering { side: 1, walk });
        Self { next, mode, numbering, x: 0, y: 0, count: 0, left: 0 }
    }

    /// Takes any word but the mode. A faulty word leaves the state as it was.
    #[inline(always)]
    pub fn on_number(&mut self, number: i64, output: &mut Output) -> Outcome {
        if number < 1 || number > largest(self.next, self.numbering.side) {
            return Err(ErrorKind::OutOfRange);
        }
        let (number, small) = (number as u64, number as u32);
        match self.next {
            Field::Side => (self.next, self.numbering.side) = (Field::Mode, small),
            Field::Cases => {
                // The first line of output is the size, as in `3x3x3`.
                for &after in b"xx\n" {
                    output.push_small_number(self.numbering.side).push(after);
                }
                self.next = if self.mode == Mode::Numbers { Field::Number } else { Field::X };
                (self.count, self.left) = (small, small);
            }
            Field::X => (self.next, self.x) = (Field::Y, small),
            Field::Y => (self.next, self.y) = (Field::Z, small),
            Field::Z => {
                let cell = [self.x, self.y, small];
                push_cell(output, cell).push_text(CORRESPONDS);
                output.push_number(self.numbering.number_of(cell)).push(b'\n');
                self.next = Field::X;
                return Ok(self.count_down(1));
            }
            // The only other field is `Number`.
            _ => {
                output.push_number(number).push_text(CORRESPONDS);
                push_cell(output, self.numbering.cell_of(number)).push(b'\n');
                return Ok(self.count_down(1));
            }
        }
        Ok(None)
    }

    /// Counts cases as done. The last one ends the input.
    #[inline(always)]
    pub fn count_down(&mut self, cases: u32) -> Option<End> {
        self.left -= cases;
        (self.left == 0).then_some(End::Complete)
    }

    /// For the vector path: the cases still to come. It is 0 until the count has been read.
    pub fn cases_left(&self) -> u32 {
        self.left
    }

    /// For the vector path: the mode, if the next word starts a case.
    pub fn next_case(&self) -> Option<Mode> {
        match self.next {
            Field::Number => Some(Mode::Numbers),
            Field::X => Some(Mode::Coordinates),
            _ => None,
        }
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }
}

/// Writes `(x,y,z)`.
fn push_cell(output: &mut Output, cell: [u32; 3]) -> &mut Output {
    let mut before = b'(';
    for &coordinate in &cell {
        output.push(before).push_small_number(coordinate);
        before = b',';
    }
    output.push(b')')
}

impl WordRules for CubeRules {
    fn token_kind(&self) -> TokenKind {
        match self.next {
            Field::X | Field::Y | Field::Z => TokenKind::Coordinate,
            _ => TokenKind::Word,
        }
    }

    #[inline]
    fn on_token(&mut self, token: &Token, output: &mut Output) -> Outcome {
        if self.next == Field::Mode {
            (self.next, self.mode) = (Field::Cases, Mode::of(token)?);
            return Ok(None);
        }
        self.on_number(token.number()?, output)
    }

    fn on_end_of_words(&mut self) -> Outcome {
        Err(ErrorKind::CutShort)
    }

    #[inline]
    fn expected(&self) -> Expected {
        let Self { next, numbering, count, left, .. } = *self;
        Expected { field: Some(next), bound: numbering.side, count, left, follows_message: false }
    }
}
