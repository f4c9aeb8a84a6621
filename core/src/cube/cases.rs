//! Reads the side, the mode and the cases, and writes their lines.

use super::numbering::{Numbering, Walk};
use super::{MAX_CASES, MAX_SIDE};
use crate::engine::Rules;
use crate::error::{Expected, within};
use crate::line::Line;
use crate::token::{Cut, LONGEST_WORD, Token, number};
use crate::{End, ErrorKind, Field};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Mode {
    Numbers,
    Coordinates,
}

pub(crate) fn mode(word: &[u8]) -> Result<Mode, ErrorKind> {
    match word {
        b"N" | b"n" => Ok(Mode::Numbers),
        b"C" | b"c" => Ok(Mode::Coordinates),
        _ if word.len() > LONGEST_WORD => Err(ErrorKind::TooLong),
        _ => Err(ErrorKind::UnknownMode),
    }
}

/// The word that comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Next {
    Side,
    Mode,
    Cases(Mode),
    Number,
    X,
    Y { x: u32 },
    Z { x: u32, y: u32 },
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Cases {
    pub numbering: Numbering,
    pub next: Next,
    /// The count of cases, and how many of them are still to come.
    count: u32,
    pub left: u32,
}

impl Cases {
    pub const fn new(walk: Walk) -> Self {
        Self { numbering: Numbering { side: 1, walk }, next: Next::Side, count: 0, left: 0 }
    }

    /// The next word's field, and its largest value. The least is always 1.
    #[inline(always)]
    fn field(&self) -> (Field, i64) {
        let side = self.numbering.side.into();
        match self.next {
            Next::Side => (Field::Side, MAX_SIDE.into()),
            Next::Mode => (Field::Mode, 0),
            Next::Cases(_) => (Field::Cases, MAX_CASES.into()),
            Next::Number => (Field::Number, self.numbering.cells() as i64),
            Next::X => (Field::X, side),
            Next::Y { .. } => (Field::Y, side),
            Next::Z { .. } => (Field::Z, side),
        }
    }

    /// Takes any word but the mode. A fault changes nothing.
    #[inline(always)]
    pub fn number(&mut self, number: i64, line: &mut Line<'_>) -> Result<(), ErrorKind> {
        let number = within(1..=self.field().1, number)? as u64;
        let (small, side) = (number as u32, self.numbering.side);
        self.next = match self.next {
            Next::Side | Next::Mode => {
                self.numbering.side = small;
                Next::Mode
            }
            Next::Cases(mode) => {
                line.small_number(side)
                    .text(b"x")
                    .small_number(side)
                    .text(b"x")
                    .small_number(side)
                    .text(b"\n");
                (self.count, self.left) = (small, small);
                if mode == Mode::Numbers { Next::Number } else { Next::X }
            }
            Next::Number => {
                number_line(
                    line,
                    number,
                    self.numbering.coordinates(self.numbering.face_and_step(number)),
                );
                self.left -= 1;
                Next::Number
            }
            Next::X => Next::Y { x: small },
            Next::Y { x } => Next::Z { x, y: small },
            Next::Z { x, y } => {
                coordinates_line(line, [x, y, small], self.numbering.number([x, y, small]));
                self.left -= 1;
                Next::X
            }
        };
        Ok(())
    }
}

const CORRESPONDS: &[u8; 15] = b" corresponde a ";

#[cfg_attr(feature = "simd", inline(always))]
pub(crate) fn number_line(line: &mut Line<'_>, number: u64, cell: [u32; 3]) {
    coordinates(line.number(number).text(CORRESPONDS), cell).text(b"\n");
}

#[cfg_attr(feature = "simd", inline(always))]
pub(crate) fn coordinates_line(line: &mut Line<'_>, cell: [u32; 3], number: u64) {
    coordinates(line, cell).text(CORRESPONDS).number(number).text(b"\n");
}

#[cfg_attr(feature = "simd", inline(always))]
fn coordinates<'l, 'b>(line: &'l mut Line<'b>, [x, y, z]: [u32; 3]) -> &'l mut Line<'b> {
    line.text(b"(").small_number(x).text(b",").small_number(y).text(b",").small_number(z).text(b")")
}

impl Rules for Cases {
    fn cut(&self) -> Cut {
        match self.next {
            Next::X | Next::Y { .. } | Next::Z { .. } => Cut::Coordinate,
            _ => Cut::Word,
        }
    }

    fn take(
        &mut self,
        token: &mut Token<'_>,
        line: &mut Line<'_>,
    ) -> Result<Option<End>, ErrorKind> {
        match (self.next, token.bytes) {
            (_, []) => return Err(ErrorKind::CutShort),
            (Next::Mode, word) => self.next = Next::Cases(mode(word)?),
            (_, word) => self.number(number(word)?, line)?,
        }
        Ok((self.count > 0 && self.left == 0).then_some(End::Complete))
    }

    fn expected(&self) -> Expected {
        let ((field, max), count, left) = (self.field(), self.count, self.left);
        Expected { field: Some(field), min: 1, max, count, left, follows_message: false }
    }

    #[cfg(feature = "simd")]
    fn take_many(&mut self, run: &mut crate::simd::Run<'_>) {
        run.cube(self);
    }
}
