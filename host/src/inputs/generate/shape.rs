//! The kinds of input that each format has.

use std::rc::Rc;

use decifra_core::Format;

use crate::inputs::items::{Item, for_format};
use crate::system::{Failure, Result};

/// The default size of a shape whose point is not its size.
pub const SMALL_SIZE: u64 = 100;

/// The inputs that are made of one format's items.
pub trait Generate: Item {
    type Kind: Copy + 'static;

    /// The inputs that the statement shows.
    const EXAMPLES: &[&str];
    const SHAPES: &[Shape<Self::Kind>];
    const MAX_SIZE: u64 = u64::MAX;
    /// A size is rounded up to a multiple of this.
    const SIZE_STEP: u64 = 1;

    fn generate(kind: Self::Kind, seed: u64, size: u64) -> impl Iterator<Item = Self> + Clone;

    fn shape(name: &str) -> Result<&'static Shape<Self::Kind>> {
        if let Some(shape) = Self::SHAPES.iter().find(|shape| shape.name == name) {
            return Ok(shape);
        }
        let names: Vec<_> = Self::SHAPES.iter().map(|shape| shape.name).collect();
        let cause =
            format!("{} has no shape \"{name}\"; it has {}", Self::FORMAT, names.join(", "));
        Err(Failure::Trouble(cause))
    }
}

/// The input of a statement's first example.
pub fn first_example(format: Format) -> &'static str {
    fn of<I: Generate>() -> &'static str {
        I::EXAMPLES[0]
    }
    for_format!(format, of())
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

/// The items of a format in which some shapes are random, and others follow a script.
#[derive(Clone)]
pub enum Items<R, S> {
    Random(R),
    Scripted(S),
}

impl<R: Iterator, S: Iterator<Item = R::Item>> Iterator for Items<R, S> {
    type Item = R::Item;

    fn next(&mut self) -> Option<R::Item> {
        match self {
            Self::Random(items) => items.next(),
            Self::Scripted(items) => items.next(),
        }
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
