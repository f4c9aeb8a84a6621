//! The diagonal numbering of a cube (Planeta Diagonal).
//!
//! The input is a side N, a mode, a count, and that many cases. In mode `N` each case is a cell's
//! number, to be turned into coordinates; in mode `C` it is the other way round. [`Numbering`]
//! makes the same conversions without any text.

pub(crate) mod numbering;
pub(crate) mod print;
pub(crate) mod rules;

pub use numbering::{MAX_SIDE, Numbering, Walk};
use rules::CubeRules;
pub use rules::Mode;

use crate::decoder::impl_decoder;
use crate::decoder::pipeline::Pipeline;

/// The decoder of `cube`.
///
/// ```
/// use decifra_core::{Decoder, cube::{Cube, Walk}};
///
/// let text: Result<Vec<u8>, _> = Cube::new(Walk::Zigzag).bytes(*b"3 C 1 (1,2,3)").collect();
/// assert_eq!(text.unwrap(), b"3x3x3\n(1,2,3) corresponde a 21\n");
/// ```
pub type Cube = Pipeline<CubeRules>;

impl_decoder!(Cube);

impl Cube {
    /// Makes a decoder at the start of an input.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(walk: Walk) -> Self {
        Self::with(CubeRules::new(walk), ())
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self::new(Walk::default())
    }
}
