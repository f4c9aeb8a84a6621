//! The statement of `cube`: its limits, and how its cases are read.

use super::numbering::{MAX_SIDE, Numbering, Walk};
use super::sink::{CubeSink, Printer};
use crate::fault::{ErrorKind, Expected, Field};
use crate::stream::{LineStarts, Queue, Token, TokenKind, WordRules};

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

/// What the next word is for, with what has been read that it needs.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)] // As for `VmWord`.
enum CubeWord {
    Side,
    Mode,
    Cases,
    Number,
    X,
    Y {
        x: u32,
    },
    Z {
        x: u32,
        y: u32,
    },
    /// It comes after the last case, and is a fault.
    End,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct CubeRules<S = Printer> {
    next: CubeWord,
    pub(crate) numbering: Numbering,
    mode: Mode,
    /// If the mode stands alone on its line, as in the statement, a case must keep to its lines too.
    pub(crate) mode_is_alone: bool,
    /// The count of cases, and how many of them are still to come.
    count: u32,
    left: u32,
    pub(crate) sink: S,
}

impl<S: CubeSink> CubeRules<S> {
    pub(crate) const fn new(walk: Walk, sink: S) -> Self {
        Self {
            next: CubeWord::Side,
            numbering: Numbering { side: 1, walk },
            mode: Mode::Numbers,
            mode_is_alone: false,
            count: 0,
            left: 0,
            sink,
        }
    }

    pub(crate) fn reset(&mut self)
    where
        S: Clone,
    {
        *self = Self::new(self.numbering.walk, self.sink.clone());
    }

    /// Takes a word that is a number. A faulty one changes nothing.
    pub(crate) fn on_number(
        &mut self,
        number: i64,
        lines: LineStarts,
        output: &mut Queue,
    ) -> Result<(), ErrorKind> {
        let side = self.numbering.side;
        let small = u32::try_from(number).unwrap_or(0);
        let up_to =
            |most| (1..=most).contains(&small).then_some(small).ok_or(ErrorKind::OutOfRange);
        match self.next {
            CubeWord::Side => {
                self.numbering.side = up_to(MAX_SIDE)?;
                self.next = CubeWord::Mode;
            }
            CubeWord::Mode => return Err(ErrorKind::UnknownMode),
            CubeWord::Cases => {
                self.count = up_to(MAX_DECODED_CASES)?;
                self.left = self.count;
                self.mode_is_alone = lines.follows_lone_word();
                self.sink.header(self.numbering, self.mode, self.count, output);
                self.next = match self.mode {
                    Mode::Numbers => CubeWord::Number,
                    Mode::Coordinates => CubeWord::X,
                };
            }
            CubeWord::Number => {
                let number = number as u64;
                if !self.numbering.has_number(number) {
                    return Err(ErrorKind::OutOfRange);
                }
                self.sink.case(Mode::Numbers, number, self.numbering.cell_of(number), output);
                self.count_down(1);
            }
            CubeWord::X => self.next = CubeWord::Y { x: up_to(side)? },
            CubeWord::Y { x } => self.next = CubeWord::Z { x, y: up_to(side)? },
            CubeWord::Z { x, y } => {
                let cell = [x, y, up_to(side)?];
                // Either y and z are both on the line of x, or each starts a line.
                if self.mode_is_alone && lines.starts_line() != lines.word_before_started_line() {
                    return Err(ErrorKind::SplitCase);
                }
                self.sink.case(Mode::Coordinates, self.numbering.number_of(cell), cell, output);
                self.next = CubeWord::X;
                self.count_down(1);
            }
            CubeWord::End => return Err(ErrorKind::TextAfterEnd),
        }
        Ok(())
    }

    /// Counts cases as done. The last one ends the format.
    pub(crate) fn count_down(&mut self, cases: u32) {
        self.left -= cases;
        if self.left == 0 {
            self.next = CubeWord::End;
        }
    }
}

impl<S: CubeSink> WordRules for CubeRules<S> {
    fn token_kind(&self) -> TokenKind {
        let is_past_header = self.count > 0;
        if is_past_header && self.mode == Mode::Coordinates {
            TokenKind::Coordinate
        } else {
            TokenKind::Word
        }
    }

    fn on_token(&mut self, token: &Token, output: &mut Queue) -> Result<(), ErrorKind> {
        match self.next {
            CubeWord::Mode => {
                self.mode = Mode::of(token)?;
                self.next = CubeWord::Cases;
                Ok(())
            }
            CubeWord::End => Err(ErrorKind::TextAfterEnd),
            _ => self.on_number(token.number()?, token.lines, output),
        }
    }

    fn format_has_ended(&self) -> bool {
        matches!(self.next, CubeWord::End)
    }

    fn expected(&self) -> Expected {
        let field = match self.next {
            CubeWord::Side => Field::Side,
            CubeWord::Mode => Field::Mode,
            CubeWord::Cases => Field::Cases,
            CubeWord::Number => Field::Number,
            CubeWord::X => Field::X,
            CubeWord::Y { .. } => Field::Y,
            CubeWord::Z { .. } => Field::Z,
            CubeWord::End => Field::AfterLastCase,
        };
        let Self { numbering, count, left, .. } = *self;
        Expected { field: Some(field), bound: numbering.side, count, left, ..Expected::default() }
    }
}

#[cfg(feature = "simd")]
impl CubeRules {
    /// The cases still to come. It is 0 until the count has been read.
    pub(crate) fn cases_left(&self) -> u32 {
        self.left
    }

    /// The mode, if the next word starts a case.
    pub(crate) fn next_case(&self) -> Option<Mode> {
        match self.next {
            CubeWord::Number => Some(Mode::Numbers),
            CubeWord::X => Some(Mode::Coordinates),
            CubeWord::Side | CubeWord::Mode | CubeWord::Cases | CubeWord::End => None,
            CubeWord::Y { .. } | CubeWord::Z { .. } => None,
        }
    }
}
