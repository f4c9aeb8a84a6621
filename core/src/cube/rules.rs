//! The statement of `cube`: its limits, and how its cases are read.

use super::numbering::{MAX_SIDE, Numbering, Walk};
use crate::fault::{ErrorKind, Expected, Field};
use crate::rules::{Rules, Taken};
use crate::stream::{LineStarts, Token, TokenKind};

/// The statement allows only 30,000 cases, but nothing is gained by refusing more.
pub(crate) const MAX_DECODED_CASES: u32 = 1_000_000_000;

/// What the cases of the input are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Mode {
    /// `N`: the numbers of cells.
    Numbers,
    /// `C`: their coordinates.
    Coordinates,
}

impl Mode {
    pub(crate) fn of(token: &Token) -> Result<Self, ErrorKind> {
        match token.bytes() {
            b"N" | b"n" => Ok(Self::Numbers),
            b"C" | b"c" => Ok(Self::Coordinates),
            _ if token.is_too_long() => Err(ErrorKind::TooLong),
            _ => Err(ErrorKind::UnknownMode),
        }
    }
}

pub(crate) enum CubeEvent {
    Header { cube: Numbering, mode: Mode, cases: u32 },
    Case { mode: Mode, number: u64, cell: [u32; 3] },
}

/// How far the input has been read.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CubeRules {
    /// What the next word is for.
    pub(crate) next: Field,
    /// The coordinates of the case that is being read.
    x: u32,
    y: u32,
    pub(crate) numbering: Numbering,
    mode: Mode,
    /// If the mode stands alone on its line, as in the statement, a case must keep to its lines too.
    pub(crate) mode_is_alone: bool,
    /// The count of cases, and how many of them are still to come.
    count: u32,
    pub(crate) left: u32,
}

impl CubeRules {
    pub(crate) const fn new(walk: Walk) -> Self {
        Self {
            next: Field::Side,
            x: 1,
            y: 1,
            numbering: Numbering { side: 1, walk },
            mode: Mode::Numbers,
            mode_is_alone: false,
            count: 0,
            left: 0,
        }
    }

    /// Takes a word that is a number. A faulty one changes nothing.
    #[inline(always)]
    pub(crate) fn on_number(&mut self, number: i64, lines: LineStarts) -> Taken<CubeEvent> {
        let side = self.numbering.side;
        let small = u32::try_from(number).unwrap_or(0);
        let up_to =
            |most| (1..=most).contains(&small).then_some(small).ok_or(ErrorKind::OutOfRange);
        match self.next {
            Field::Side => {
                self.numbering.side = up_to(MAX_SIDE)?;
                self.next = Field::Mode;
            }
            Field::Mode => return Err(ErrorKind::UnknownMode),
            Field::Cases => {
                self.count = up_to(MAX_DECODED_CASES)?;
                self.left = self.count;
                self.mode_is_alone = lines.follows_lone_word();
                self.next = match self.mode {
                    Mode::Numbers => Field::Number,
                    Mode::Coordinates => Field::X,
                };
                let Self { numbering: cube, mode, count: cases, .. } = *self;
                return Ok(Some(CubeEvent::Header { cube, mode, cases }));
            }
            Field::Number => {
                let number = number as u64;
                if !self.numbering.has_number(number) {
                    return Err(ErrorKind::OutOfRange);
                }
                self.count_down(1);
                let cell = self.numbering.cell_of(number);
                return Ok(Some(CubeEvent::Case { mode: Mode::Numbers, number, cell }));
            }
            Field::X => {
                self.x = up_to(side)?;
                self.next = Field::Y;
            }
            Field::Y => {
                self.y = up_to(side)?;
                self.next = Field::Z;
            }
            Field::Z => {
                let cell = [self.x, self.y, up_to(side)?];
                // Either y and z are both on the line of x, or each starts a line.
                if self.mode_is_alone && lines.starts_line() != lines.word_before_started_line() {
                    return Err(ErrorKind::SplitCase);
                }
                self.next = Field::X;
                self.count_down(1);
                let number = self.numbering.number_of(cell);
                return Ok(Some(CubeEvent::Case { mode: Mode::Coordinates, number, cell }));
            }
            // This is a word after the last case. No other field is `cube`'s.
            _ => return Err(ErrorKind::TextAfterEnd),
        }
        Ok(None)
    }

    /// Counts cases as done. The last one ends the format.
    pub(crate) fn count_down(&mut self, cases: u32) {
        self.left -= cases;
        if self.left == 0 {
            self.next = Field::AfterLastCase;
        }
    }
}

impl Rules for CubeRules {
    type Event = CubeEvent;

    fn token_kind(&self) -> TokenKind {
        let is_past_header = self.count > 0;
        if is_past_header && self.mode == Mode::Coordinates {
            TokenKind::Coordinate
        } else {
            TokenKind::Word
        }
    }

    #[inline(always)]
    fn on_token(&mut self, token: &Token, _: u8) -> Taken<CubeEvent> {
        match self.next {
            _ if token.is_empty() => Ok(None),
            Field::Mode => {
                self.mode = Mode::of(token)?;
                self.next = Field::Cases;
                Ok(None)
            }
            Field::AfterLastCase => Err(ErrorKind::TextAfterEnd),
            _ => self.on_number(token.number()?, token.lines),
        }
    }

    fn format_has_ended(&self) -> bool {
        matches!(self.next, Field::AfterLastCase)
    }

    fn expected(&self) -> Expected {
        let Self { next, numbering, count, left, .. } = *self;
        Expected { field: Some(next), bound: numbering.side, count, left, ..Expected::default() }
    }

    fn reset(&mut self) {
        *self = Self::new(self.numbering.walk);
    }
}
