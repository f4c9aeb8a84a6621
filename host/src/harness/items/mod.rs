//! An input as a list of items, such as instructions. `gen` makes such lists, and `stress`
//! cuts them down.

mod cube;
mod plang;
mod vm;

use std::io::{self, Write};

pub use cube::CubeItem;
pub use plang::PlangItem;
pub use vm::{VmItem, write_message};

use crate::format::Format;

/// The smallest part of an input of one format.
pub trait Item: Copy + PartialEq {
    const FORMAT: Format;

    /// What it adds to an input's `--size`.
    fn size(self) -> u64;

    /// Writes any list of items. The text need not be a valid input.
    fn write(items: impl Iterator<Item = Self> + Clone, output: &mut impl Write) -> io::Result<()>;

    /// The items of a normalised text that decodes without a fault.
    fn parse(text: &str) -> Vec<Self>;
}
