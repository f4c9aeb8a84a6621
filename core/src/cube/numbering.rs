//! How the cells of the cube are numbered.

use crate::divide::divide;

/// The largest side.
pub const MAX_SIDE: u32 = 30_000;

/// How the diagonals of a face are walked. It is displayed as `zigzag` or `parallel`, and parsed
/// from those names.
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
/// ```
/// use decifra_core::cube::{Numbering, Walk};
///
/// let cube = Numbering::new(3, Walk::Zigzag).unwrap();
/// assert_eq!(cube.number([1, 2, 3]), Some(21));
/// assert_eq!(cube.coordinates(7), Some([3, 2, 1]));
/// assert_eq!(cube.coordinates(28), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Numbering {
    pub(crate) side: u32,
    pub(crate) walk: Walk,
}

impl Numbering {
    /// The numbering of a cube, if `side` is from 1 to [`MAX_SIDE`].
    pub const fn new(side: u32, walk: Walk) -> Option<Self> {
        if 1 <= side && side <= MAX_SIDE { Some(Self { side, walk }) } else { None }
    }

    /// The cells along each edge.
    pub const fn side(self) -> u32 {
        self.side
    }

    /// The number of the cell at x, y and z, if the cube has that cell. All four count from 1.
    pub fn number(self, cell: [u32; 3]) -> Option<u64> {
        let is_inside = cell.iter().all(|coordinate| (1..=self.side).contains(coordinate));
        is_inside.then(|| self.number_of(cell))
    }

    /// The x, y and z of the cell with `number`, if the cube has that cell.
    pub fn coordinates(self, number: u64) -> Option<[u32; 3]> {
        self.has_number(number).then(|| self.cell_of(number))
    }

    pub(crate) fn has_number(self, number: u64) -> bool {
        (1..=self.cells()).contains(&number)
    }
}

/// These take only cells that the cube has.
///
/// A *step* counts the cells of a face from 0, in the order of the walk. Up to the long diagonal
/// each diagonal is one cell longer than the last, so diagonal d starts at step d(d + 1)/2. The
/// rest of the face is that first half turned upside down and walked backwards.
impl Numbering {
    /// The cells of the whole cube.
    pub(crate) fn cells(self) -> u64 {
        u64::from(self.face()) * u64::from(self.side)
    }

    /// The cells of one face.
    pub(crate) fn face(self) -> u32 {
        self.side * self.side
    }

    /// The number of the cell at x, y and z. All four count from 1.
    #[inline(always)]
    pub(crate) fn number_of(self, [x, y, z]: [u32; 3]) -> u64 {
        u64::from(z - 1) * u64::from(self.face()) + u64::from(self.step([x, y, z])) + 1
    }

    /// The step at which face z reaches x and y.
    pub(crate) fn step(self, [x, y, z]: [u32; 3]) -> u32 {
        let second_half = x + y > self.side + 1;
        let x = reversed_if(second_half, x - 1, self.side);
        let y = reversed_if(second_half, y - 1, self.side);
        let diagonal = x + y;
        let step = first_step(diagonal) + if self.runs_down(diagonal) { y } else { x };
        let step = reversed_if(second_half, step, self.face());
        reversed_if(is_walked_backwards(z), step, self.face())
    }

    /// The x, y and z of the cell with `number`.
    #[inline(always)]
    pub(crate) fn cell_of(self, number: u64) -> [u32; 3] {
        let (faces_before, step) = divide(number - 1, self.face());
        let (step, second_half) = self.fold(faces_before + 1, step);
        let [x, y] = self.unfold(step, diagonal_of(step), second_half);
        [x, y, faces_before + 1]
    }

    /// Maps a step of face z to its mirror image in the first half of face 1. Also returns true if
    /// the cell was in the second half of its face.
    pub(crate) fn fold(self, z: u32, step: u32) -> (u32, bool) {
        let step = reversed_if(is_walked_backwards(z), step, self.face());
        let second_half = step >= first_step(self.side);
        (reversed_if(second_half, step, self.face()), second_half)
    }

    /// The cell's x and y, from what [`fold`](Self::fold) returned and the diagonal of that step.
    pub(crate) fn unfold(self, step: u32, diagonal: u32, second_half: bool) -> [u32; 2] {
        let along = step - first_step(diagonal);
        let y = if self.runs_down(diagonal) { along } else { diagonal - along };
        let x = diagonal - y;
        [reversed_if(second_half, x, self.side) + 1, reversed_if(second_half, y, self.side) + 1]
    }

    /// Whether y grows along `diagonal`.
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
pub(crate) fn first_step(diagonal: u32) -> u32 {
    diagonal * (diagonal + 1) / 2
}

/// The last diagonal that starts at or before `step`, by binary search.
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
fn reversed_if(reversed: bool, index: u32, count: u32) -> u32 {
    if reversed { count - 1 - index } else { index }
}
