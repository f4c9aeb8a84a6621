//! Converts between a cell's number and its coordinates, in constant time.
//!
//! Diagonal d, from 0, starts after d(d + 1)/2 cells while the diagonals still grow. Past the long
//! diagonal, a face is its own first half turned upside down and walked backwards.

use core::hint::select_unpredictable as select;

use super::MAX_SIDE;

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
pub enum Walk {
    /// Turning at each edge, as JPEG does. It is a connected path, as the statement's text suggests.
    #[default]
    Zigzag,
    /// Every diagonal towards greater y.
    Parallel,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Numbering {
    pub side: u32,
    pub walk: Walk,
}

impl Numbering {
    #[inline]
    pub fn cells(self) -> u64 {
        u64::from(self.face()) * u64::from(self.side)
    }

    /// The number of the cell at x, y and z. All count from 1.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn number(self, [x, y, z]: [u32; 3]) -> u64 {
        let past_long_diagonal = x + y > self.side + 1;
        let [x, y] = [x, y].map(|it| backwards_if(past_long_diagonal, it - 1, self.side));
        let diagonal = x + y;
        let step = cells_before(diagonal) + select(self.runs_down(diagonal), y, x);
        let step = backwards_if(past_long_diagonal != z.is_multiple_of(2), step, self.face());
        u64::from(z - 1) * u64::from(self.face()) + u64::from(step) + 1
    }

    /// The z of the cell with `number`, and how many cells of that face come before it.
    #[inline]
    pub fn face_and_step(self, number: u64) -> (u32, u32) {
        let face = u64::from(self.face().max(1));
        (((number - 1) / face) as u32 + 1, ((number - 1) % face) as u32)
    }

    /// The x, y and z of that cell. With no branch or division, it can be done in vectors.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn coordinates(self, (z, step): (u32, u32)) -> [u32; 3] {
        let step = backwards_if(z.is_multiple_of(2), step, self.face());
        let past_long_diagonal = step >= cells_before(self.side);
        let step = backwards_if(past_long_diagonal, step, self.face());
        // The last diagonal that starts at or before `step`, found bit by bit.
        let mut diagonal = 0;
        for bit in (0..=MAX_SIDE.ilog2()).rev() {
            diagonal |= u32::from(cells_before(diagonal | 1 << bit) <= step) << bit;
        }
        let y =
            backwards_if(!self.runs_down(diagonal), step - cells_before(diagonal), diagonal + 1);
        let [x, y] =
            [diagonal - y, y].map(|it| backwards_if(past_long_diagonal, it, self.side) + 1);
        [x, y, z]
    }

    #[inline]
    fn face(self) -> u32 {
        self.side * self.side
    }

    /// Whether y grows along `diagonal`.
    #[inline]
    fn runs_down(self, diagonal: u32) -> bool {
        (self.walk == Walk::Parallel) | (diagonal % 2 == 1)
    }
}

#[inline]
fn cells_before(diagonal: u32) -> u32 {
    diagonal * (diagonal + 1) / 2
}

/// The place of `index` among `count` when counted from the other end, if `backwards`.
#[inline]
fn backwards_if(backwards: bool, index: u32, count: u32) -> u32 {
    select(backwards, count - 1 - index, index)
}
