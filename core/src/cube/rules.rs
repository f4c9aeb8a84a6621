//! The statement of `cube`: its limits, and how its cases are read and printed.

use super::numbering::{MAX_SIDE, Numbering, Walk};
use crate::error::{ErrorKind, Expected, Field};
use crate::stream::{LineStarts, Queue, Token, TokenKind, WordRules};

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
pub(crate) struct CubeRules {
    next: CubeWord,
    pub(crate) numbering: Numbering,
    mode: Mode,
    /// If the mode stands alone on its line, as in the statement, a case must keep to its lines too.
    pub(crate) mode_is_alone: bool,
    /// The count of cases, and how many of them are still to come.
    count: u32,
    left: u32,
}

impl CubeRules {
    pub(crate) const fn new(walk: Walk) -> Self {
        Self {
            next: CubeWord::Side,
            numbering: Numbering { side: 1, walk },
            mode: Mode::Numbers,
            mode_is_alone: false,
            count: 0,
            left: 0,
        }
    }

    pub(crate) fn reset(&mut self) {
        *self = Self::new(self.numbering.walk);
    }

    /// Takes a word that is a number. A faulty one changes nothing.
    pub(crate) fn on_number(
        &mut self,
        number: i64,
        lines: LineStarts,
        output: &mut Queue,
    ) -> Result<(), ErrorKind> {
        let side = self.numbering.side;
        match self.next {
            CubeWord::Side => {
                self.numbering.side = up_to(MAX_SIDE, number)?;
                self.next = CubeWord::Mode;
            }
            CubeWord::Mode => return Err(ErrorKind::UnknownMode),
            CubeWord::Cases => {
                self.count = up_to(MAX_DECODED_CASES, number)?;
                self.left = self.count;
                self.mode_is_alone = lines.follows_lone_word();
                // The first line of output is the size, as in `3x3x3`.
                for &after in b"xx\n" {
                    output.push_small_number(side).push(after);
                }
                self.next = match self.mode {
                    Mode::Numbers => CubeWord::Number,
                    Mode::Coordinates => CubeWord::X,
                };
            }
            CubeWord::Number => {
                let cell =
                    self.numbering.coordinates(number as u64).ok_or(ErrorKind::OutOfRange)?;
                output.push_number(number as u64).push_text(CORRESPONDS);
                push_cell(output, cell).push(b'\n');
                self.count_down(1);
            }
            CubeWord::X => self.next = CubeWord::Y { x: up_to(side, number)? },
            CubeWord::Y { x } => self.next = CubeWord::Z { x, y: up_to(side, number)? },
            CubeWord::Z { x, y } => {
                let cell = [x, y, up_to(side, number)?];
                // Either y and z are both on the line of x, or each starts a line.
                if self.mode_is_alone && lines.starts_line() != lines.word_before_started_line() {
                    return Err(ErrorKind::SplitCase);
                }
                push_cell(output, cell).push_text(CORRESPONDS);
                output.push_number(self.numbering.number_of(cell)).push(b'\n');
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
