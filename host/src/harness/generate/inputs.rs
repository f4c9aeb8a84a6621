//! Generated inputs, as lists of items that can be written, and cut down when one fails.

use std::io::{self, Write};
use std::rc::Rc;

use decifra_core::Format;

use crate::failure::Failure;

/// The default size of a shape whose point is not its size.
pub const SMALL_SIZE: u64 = 100;

/// The inputs of one format.
pub trait Inputs {
    /// The smallest part that shrinking can remove, such as an instruction.
    type Item: Copy + PartialEq;
    type Kind: Copy + 'static;

    const FORMAT: Format;
    /// The inputs that the statement shows.
    const EXAMPLES: &[&str];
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

    /// Returns true if two neighbours are parts of the same message or line.
    fn belong_together(first: &Self::Item, second: &Self::Item) -> bool;

    /// Smaller inputs of the same kind, in which many numbers have changed at once.
    fn miniatures(_items: &[Self::Item]) -> Vec<Vec<Self::Item>> {
        Vec::new()
    }

    fn shape(name: &str) -> Result<&'static Shape<Self::Kind>, Failure> {
        Self::SHAPES.iter().find(|shape| shape.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::SHAPES.iter().map(|shape| shape.name).collect();
            let format = Self::FORMAT;
            let names = names.join(", ");
            Failure::Trouble(format!("{format} has no shape \"{name}\"; it has {names}"))
        })
    }
}

/// A kind of input that aims at one mistake.
pub struct Shape<K> {
    pub kind: K,
    pub name: &'static str,
    pub aim: &'static str,
    pub default_size: u64,
    /// The sizes of the shape's last runs in `stress`, and of its large tests in a set.
    pub full_sizes: &'static [u64],
}

impl<K> Shape<K> {
    pub const fn new(
        kind: K,
        name: &'static str,
        aim: &'static str,
        full_sizes: &'static [u64],
    ) -> Self {
        Self { kind, name, aim, default_size: SMALL_SIZE, full_sizes }
    }

    /// For a shape whose point is its size.
    pub const fn by_default(mut self, size: u64) -> Self {
        self.default_size = size;
        self
    }
}

/// Goes round a script for ever. Unlike the script itself, the result is cheap to clone. No more
/// than `most` items will be needed.
pub fn repeated<T: Copy, S: Iterator<Item = T>>(
    script: S,
    most: u64,
) -> impl Iterator<Item = T> + Clone + use<T, S> {
    let items: Rc<[T]> = script.take(most.try_into().unwrap_or(usize::MAX)).collect();
    (0..items.len()).cycle().map(move |index| items[index])
}
