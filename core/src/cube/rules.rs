//! The statement of `cube`: its limits, how its cells are numbered, and how its cases are read
//! and printed.

use crate::divide::divide;
use crate::error::{ErrorKind, Expected, Field};
use crate::status::End;
use crate::stream::{Outcome, Output, Token, TokenKind, WordRules};

/// The largest side.
pub const MAX_SIDE: u32 = 30_000;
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

/// How the diagonals of a face are walked.
///
/// The statement's figures are lost, and its examples fit both walks.
///
/// ```text
/// Zigzag  x=1  2  3      Parallel  x=1  2  3
///    y=1    1  2  6           y=1    1  2  4
///    y=2    3  5  7           y=2    3  5  7
///    y=3    4  8  9           y=3    6  8  9
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[doc(alias = "order", alias = "traversal")]
pub enum Walk {
    /// Turning at each edge, as JPEG does. The statement's text suggests such a connected path.
    #[default]
    Zigzag,
    /// Every diagonal towards greater y.
    Parallel,
}

/// Converts between a cell's number and its coordinates, in constant time.
///
/// A *step* counts the cells of a face from 0, in the order of the walk. Up to the long diagonal
/// each diagonal is one cell longer than the last, so diagonal d starts at step d(d + 1)/2. The
/// rest of the face is that first half turned upside down and walked backwards.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Numbering {
    pub side: u32,
    pub walk: Walk,
}

impl Numbering {
    /// The cells of one face.
    pub fn face(self) -> u32 {
        self.side * self.side
    }

    /// The number of the cell at x, y and z. All four count from 1.
    #[inline(always)]
    pub fn number(self, [x, y, z]: [u32; 3]) -> u64 {
        u64::from(z - 1) * u64::from(self.face()) + u64::from(self.step([x, y, z])) + 1
    }

    /// The step at which face z reaches x and y.
    #[inline(always)]
    pub fn step(self, [x, y, z]: [u32; 3]) -> u32 {
        let second_half = x + y > self.side + 1;
        let x = reversed_if(second_half, x - 1, self.side);
        let y = reversed_if(second_half, y - 1, self.side);
        let diagonal = x + y;
        let step = first_step(diagonal) + if self.runs_down(diagonal) { y } else { x };
        let step = reversed_if(second_half, step, self.face());
        reversed_if(is_walked_backwards(z), step, self.face())
    }

    /// The x, y and z of the cell with `number`.
    pub fn coordinates(self, number: u64) -> [u32; 3] {
        let (faces_before, step) = divide(number - 1, self.face());
        let (step, second_half) = self.fold(faces_before + 1, step);
        let [x, y] = self.unfold(step, diagonal_of(step), second_half);
        [x, y, faces_before + 1]
    }

    /// Maps a step of face z to its mirror image in the first half of face 1. Also returns true if
    /// the cell was in the second half of its face.
    #[inline(always)]
    pub fn fold(self, z: u32, step: u32) -> (u32, bool) {
        let step = reversed_if(is_walked_backwards(z), step, self.face());
        let second_half = step >= first_step(self.side);
        (reversed_if(second_half, step, self.face()), second_half)
    }

    /// The cell's x and y, from what [`fold`](Self::fold) returned and the diagonal of that step.
    #[inline(always)]
    pub fn unfold(self, step: u32, diagonal: u32, second_half: bool) -> [u32; 2] {
        let along = step - first_step(diagonal);
        let y = if self.runs_down(diagonal) { along } else { diagonal - along };
        let x = diagonal - y;
        [reversed_if(second_half, x, self.side) + 1, reversed_if(second_half, y, self.side) + 1]
    }

    /// Whether y grows along `diagonal`.
    #[inline(always)]
    fn runs_down(self, diagonal: u32) -> bool {
        match self.walk {
            Walk::Zigzag => diagonal % 2 == 1,
            Walk::Parallel => true,
        }
    }
}

/// Each face starts at the x and y where the one before it ended, so even faces go backwards.
fn is_walked_backwards(z: u32) -> bool {
    z.is_multiple_of(2)
}

/// The step at which `diagonal` starts. Both count from 0.
pub fn first_step(diagonal: u32) -> u32 {
    diagonal * (diagonal + 1) / 2
}

/// The last diagonal that starts at or before `step`, by binary search.
#[inline(always)]
fn diagonal_of(step: u32) -> u32 {
    let mut diagonal = 0;
    for bit in (0..=MAX_SIDE.ilog2()).rev() {
        if first_step(diagonal + (1 << bit)) <= step {
            diagonal += 1 << bit;
        }
    }
    diagonal
}

/// Counts `index` from the other end of `count` things, if `reversed`.
#[inline(always)]
fn reversed_if(reversed: bool, index: u32, count: u32) -> u32 {
    if reversed { count - 1 - index } else { index }
}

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
                output.push_number(self.numbering.number(cell)).push(b'\n');
                self.next = Field::X;
                return Ok(self.count_down(1));
            }
            // The only other field is `Number`.
            _ => {
                output.push_number(number).push_text(CORRESPONDS);
                push_cell(output, self.numbering.coordinates(number)).push(b'\n');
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
