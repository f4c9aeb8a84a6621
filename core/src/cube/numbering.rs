//! Converts between a cell's number and its coordinates, in constant time.
//!
//! Diagonal d, from 0, starts after d(d + 1)/2 cells while the diagonals still grow. Past the long
//! diagonal, a face is its own first half turned upside down and walked backwards.

use core::hint::select_unpredictable as select;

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
    #[cfg_attr(feature = "simd", inline(always))]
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

    /// The x, y and z of the cell with `number`. All count from 1.
    #[cfg_attr(feature = "simd", inline(always))]
    pub fn coordinates(self, number: u64) -> [u32; 3] {
        let face = u64::from(self.face().max(1));
        let (z, step) = (((number - 1) / face) as u32 + 1, ((number - 1) % face) as u32);
        let step = backwards_if(z.is_multiple_of(2), step, self.face());
        let past_long_diagonal = step >= cells_before(self.side);
        let step = backwards_if(past_long_diagonal, step, self.face());
        let diagonal = ((8 * step + 1).isqrt() - 1) / 2;
        let y =
            backwards_if(!self.runs_down(diagonal), step - cells_before(diagonal), diagonal + 1);
        let [x, y] =
            [diagonal - y, y].map(|it| backwards_if(past_long_diagonal, it, self.side) + 1);
        [x, y, z]
    }

    #[cfg_attr(feature = "simd", inline(always))]
    fn face(self) -> u32 {
        self.side * self.side
    }

    /// Whether y grows along `diagonal`.
    #[cfg_attr(feature = "simd", inline(always))]
    fn runs_down(self, diagonal: u32) -> bool {
        (self.walk == Walk::Parallel) | (diagonal % 2 == 1)
    }
}

#[cfg_attr(feature = "simd", inline(always))]
fn cells_before(diagonal: u32) -> u32 {
    diagonal * (diagonal + 1) / 2
}

/// The place of `index` among `count` when counted from the other end, if `backwards`.
#[cfg_attr(feature = "simd", inline(always))]
fn backwards_if(backwards: bool, index: u32, count: u32) -> u32 {
    select(backwards, count - 1 - index, index)
}
