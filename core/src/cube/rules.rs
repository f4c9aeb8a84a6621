//! The statement of `cube`: its limits, and how its cases are read and printed.

use super::numbering::{MAX_SIDE, Numbering, Walk};
use crate::error::{ErrorKind, Expected, Field};
use crate::status::End;
use crate::stream::{Flow, Queue, Token, TokenKind, WordRules};

/// The statement allows only 30,000 cases, but nothing is gained by refusing more.
pub(crate) const MAX_DECODED_CASES: u32 = 1_000_000_000;

/// What stands between a case and its answer.
pub(crate) const CORRESPONDS: &[u8; 15] = b" corresponde a ";

/// What the cases of the input are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Mode {
    Numbers,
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
    Cases { mode: Mode },
    Number,
    X,
    Y { x: u32 },
    Z { x: u32, y: u32 },
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct CubeRules {
    next: CubeWord,
    pub(crate) numbering: Numbering,
    /// The count of cases, and how many of them are still to come.
    count: u32,
    left: u32,
}

impl CubeRules {
    pub(crate) const fn new(walk: Walk) -> Self {
        Self { next: CubeWord::Side, numbering: Numbering { side: 1, walk }, count: 0, left: 0 }
    }

    /// Takes a word that is a number. A faulty one changes nothing.
    pub(crate) fn on_number(&mut self, number: i64, output: &mut Queue) -> Result<Flow, ErrorKind> {
        let side = self.numbering.side;
        match self.next {
            CubeWord::Side => {
                self.numbering.side = up_to(MAX_SIDE, number)?;
                self.next = CubeWord::Mode;
            }
            CubeWord::Mode => return Err(ErrorKind::UnknownMode),
            CubeWord::Cases { mode } => {
                self.count = up_to(MAX_DECODED_CASES, number)?;
                self.left = self.count;
                // The first line of output is the size, as in `3x3x3`.
                for &after in b"xx\n" {
                    output.push_small_number(side).push(after);
                }
                self.next = match mode {
                    Mode::Numbers => CubeWord::Number,
                    Mode::Coordinates => CubeWord::X,
                };
            }
            CubeWord::Number => {
                let cell =
                    self.numbering.coordinates(number as u64).ok_or(ErrorKind::OutOfRange)?;
                output.push_number(number as u64).push_text(CORRESPONDS);
                push_cell(output, cell).push(b'\n');
                return Ok(self.count_down(1));
            }
            CubeWord::X => self.next = CubeWord::Y { x: up_to(side, number)? },
            CubeWord::Y { x } => self.next = CubeWord::Z { x, y: up_to(side, number)? },
            CubeWord::Z { x, y } => {
                let cell = [x, y, up_to(side, number)?];
                push_cell(output, cell).push_text(CORRESPONDS);
                output.push_number(self.numbering.number_of(cell)).push(b'\n');
                self.next = CubeWord::X;
                return Ok(self.count_down(1));
            }
        }
        Ok(Flow::Continue)
    }

    /// Counts cases as done. The last one ends the input.
    pub(crate) fn count_down(&mut self, cases: u32) -> Flow {
        self.left -= cases;
        if self.left == 0 { Flow::Done(End::Complete) } else { Flow::Continue }
    }
}

/// The number, if it is from 1 to `most`.
fn up_to(most: u32, number: i64) -> Result<u32, ErrorKind> {
    u32::try_from(number)
        .ok()
        .filter(|number| (1..=most).contains(number))
        .ok_or(ErrorKind::OutOfRange)
}

/// Writes `(x,y,z)`.
fn push_cell(output: &mut Queue, cell: [u32; 3]) -> &mut Queue {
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
            CubeWord::Side | CubeWord::Mode | CubeWord::Cases { .. } | CubeWord::Number => {
                TokenKind::Word
            }
            CubeWord::X | CubeWord::Y { .. } | CubeWord::Z { .. } => TokenKind::Coordinate,
        }
    }

    fn on_token(&mut self, token: &Token, output: &mut Queue) -> Result<Flow, ErrorKind> {
        if let CubeWord::Mode = self.next {
            self.next = CubeWord::Cases { mode: Mode::of(token)? };
            return Ok(Flow::Continue);
        }
        self.on_number(token.number()?, output)
    }

    fn on_end_of_words(&mut self) -> Result<Flow, ErrorKind> {
        Err(ErrorKind::CutShort)
    }

    fn expected(&self) -> Expected {
        let field = match self.next {
            CubeWord::Side => Field::Side,
            CubeWord::Mode => Field::Mode,
            CubeWord::Cases { .. } => Field::Cases,
            CubeWord::Number => Field::Number,
            CubeWord::X => Field::X,
            CubeWord::Y { .. } => Field::Y,
            CubeWord::Z { .. } => Field::Z,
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
            CubeWord::Side | CubeWord::Mode | CubeWord::Cases { .. } => None,
            CubeWord::Y { .. } | CubeWord::Z { .. } => None,
        }
    }
}
