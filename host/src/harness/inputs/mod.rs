//! Generated inputs, as lists of items that can be written, and cut down when one fails.

pub mod cube;
pub mod plang;
pub mod vm;

use std::fmt::Write as _;
use std::io::{self, Write};

use oorandom::Rand64;

/// The inputs of one format.
pub trait Inputs {
    /// The smallest part that an input can do without.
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

    /// The item with each of its numbers passed through `change`.
    fn map_numbers(item: Self::Item, change: impl FnMut(i64) -> i64) -> Self::Item;
}

/// A kind of input that aims at one mistake.
pub struct Shape<K> {
    pub kind: K,
    pub name: &'static str,
    aim: &'static str,
    pub default_size: u64,
    /// The size of the shape's last run in `stress`.
    pub full_size: u64,
}

impl<K> Shape<K> {
    const fn new(kind: K, name: &'static str, aim: &'static str, full_size: u64) -> Self {
        Self { kind, name, aim, default_size: 100, full_size }
    }

    /// For a shape whose point is its size.
    const fn full_by_default(mut self) -> Self {
        self.default_size = self.full_size;
        self
    }
}

pub fn shapes_help() -> String {
    fn list<I: Inputs>(help: &mut String, format: &str) {
        _ = writeln!(help, "Shapes of {format}:");
        for Shape { name, aim, default_size, .. } in I::SHAPES {
            _ = writeln!(help, "  {name:14} {aim} [size: {default_size}]");
        }
    }
    let mut help = String::new();
    list::<vm::Vm>(&mut help, "vm");
    list::<plang::Plang>(&mut help, "plang");
    list::<cube::Cube>(&mut help, "cube");
    help
}

/// Random choices that depend on the seed alone, never on the platform's word size.
#[derive(Clone)]
struct Dice(Rand64);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    /// A number from `min` to `max` inclusive.
    fn between(&mut self, min: i64, max: i64) -> i64 {
        min + self.0.rand_range(0..max.abs_diff(min) + 1) as i64
    }

    fn one_in(&mut self, chances: i64) -> bool {
        self.between(1, chances) == 1
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(1, choices.len() as i64) as usize - 1]
    }

    /// `min`, `max`, or the number next to either.
    fn near_limit(&mut self, min: i64, max: i64) -> i64 {
        self.pick(&[min, min + 1, max - 1, max]).clamp(min, max)
    }
}
