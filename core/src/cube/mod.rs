//! The diagonal numbering of a cube (Planeta Diagonal).
//!
//! The input is a side N, a mode, a count, and that many cases. In mode `N` each case is a cell's
//! number, to be turned into coordinates; in mode `C` it is the other way round.

mod cases;
mod numbering;

pub(crate) use cases::{Cases, mode};
#[cfg(feature = "simd")]
pub(crate) use cases::{Next, coordinates_line, number_line};
pub use numbering::Walk;

use crate::engine::Engine;
use crate::{Decoder, Place, Progress};

/// The largest side.
pub const MAX_SIDE: u32 = 30_000;
/// The most cases that are decoded. The statement allows 30,000.
const MAX_CASES: u32 = 1_000_000_000;

/// The decoder of `cube`.
///
/// ```
/// use decifra_core::{Decoder, cube::{Cube, Walk}};
///
/// let text: Result<Vec<u8>, _> = Cube::new(Walk::Zigzag).bytes(*b"3 C 1 (1,2,3)").collect();
/// assert_eq!(text.unwrap(), b"3x3x3\n(1,2,3) corresponde a 21\n");
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cube {
    engine: Engine,
    rules: Cases,
}

impl Cube {
    /// Makes a decoder at the start of an input.
    pub const fn new(walk: Walk) -> Self {
        Self { engine: Engine::new(), rules: Cases::new(walk) }
    }
}

impl Default for Cube {
    fn default() -> Self {
        Self::new(Walk::default())
    }
}

impl Decoder for Cube {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        self.engine.decode(&mut self.rules, input, output)
    }

    fn reset(&mut self) {
        *self = Self::new(self.rules.numbering.walk);
    }

    fn place(&self) -> Place {
        self.engine.place()
    }
}
