//! Generated inputs, as lists of items that can be written, and cut down when one fails.

use std::io::{self, Write};

/// The default size of a shape whose point is not its size.
pub const SMALL_SIZE: u64 = 100;

/// The inputs of one format.
pub trait Inputs {
    /// The smallest part that shrinking can remove, such as an instruction.
    type Item: Copy + PartialEq;
    type Kind: Copy + 'static;

    const SHAPES: &[Shape<Self::Kind>];
    const MAX_SIZE: u64 = u64::MAX;

    fn generate(kind: Self::Kind, seed: u64, size: u64)
    -> impl Iterator<Item = Self::Item> + Clone;

    /// Writes any list of items. It need not be valid unless it comes from `generate`.
    fn write(
        items: impl Iterator<Item = Self::Item> + Clone,
        output: &mut impl Write,
    ) -> io::Result<()>;

    /// The items of a text that decodes without a fault.
    fn parse(text: &str) -> Vec<Self::Item>;

    /// The item with each of its numbers passed through `change`.
    fn map_numbers(item: Self::Item, change: impl FnMut(i64) -> i64) -> Self::Item;
}

/// A kind of input that aims at one mistake.
pub struct Shape<K> {
    pub kind: K,
    pub name: &'static str,
    pub aim: &'static str,
    pub default_size: u64,
    /// The size of the shape's last run in `stress`.
    pub full_size: u64,
}

impl<K> Shape<K> {
    pub const fn new(kind: K, name: &'static str, aim: &'static str, full_size: u64) -> Self {
        Self { kind, name, aim, default_size: SMALL_SIZE, full_size }
    }

    /// For a shape whose point is its size.
    pub const fn full_by_default(mut self) -> Self {
        self.default_size = self.full_size;
        self
    }
}
