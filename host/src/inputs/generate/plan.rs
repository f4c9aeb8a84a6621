//! Which inputs `stress` tries, and in what order.

use std::fmt;
use std::io::{self, Write};

use super::shape::{Generate, Shape};

/// The runs before the full-size ones grow from the first of these sizes to the second.
const SMALLEST_SIZE: u64 = 3;
pub const LARGEST_SMALL_SIZE: u64 = 2000;

/// At most one run in this many is full-size.
pub const RUNS_FOR_A_FULL_SIZE: u32 = 4;

/// All that decides a generated input. It is displayed as the options of `gen`.
pub struct Recipe<I: Generate> {
    pub shape: &'static Shape<I::Kind>,
    pub seed: u64,
    pub size: u64,
}

impl<I: Generate> Recipe<I> {
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        I::write(I::generate(self.shape.kind, self.seed, self.size), output)
    }

    pub fn with_size(&self, size: u64) -> Self {
        Self { shape: self.shape, seed: self.seed, size }
    }
}

impl<I: Generate> fmt::Display for Recipe<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--shape {} --seed {} --size {}", self.shape.name, self.seed, self.size)
    }
}

/// Where an input comes from.
pub enum Source<I: Generate> {
    /// One of the statement's examples, which are numbered from 1.
    Example {
        number: u32,
        text: &'static str,
    },
    Generated(Recipe<I>),
}

impl<I: Generate> Source<I> {
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Example { text, .. } => output.write_all(text.as_bytes()),
            Self::Generated(recipe) => recipe.write(output),
        }
    }
}

/// Each shape with each of its full sizes.
pub fn full_sizes<K>(
    shapes: &'static [Shape<K>],
) -> impl Iterator<Item = (&'static Shape<K>, u64)> {
    shapes.iter().flat_map(|shape| shape.full_sizes.iter().map(move |&size| (shape, size)))
}

/// Takes the shapes in turn at growing sizes, and ends with some runs at their full sizes.
pub fn plan<I: Generate>(
    shapes: &'static [Shape<I::Kind>],
    seed: u64,
    small_runs: u32,
    full_size_runs: u32,
) -> impl Iterator<Item = Recipe<I>> {
    let growing = (1..=small_runs).zip(shapes.iter().cycle()).map(move |(run, shape)| {
        // The fourth power keeps most runs small, where a mistake is easiest to read.
        let part = f64::from(run) / f64::from(small_runs);
        let growth = (LARGEST_SMALL_SIZE - SMALLEST_SIZE) as f64 * part * part * part * part;
        // A shape of many short messages has a small full size, which bounds their number.
        let most = shape.full_sizes.iter().copied().max().unwrap_or(LARGEST_SMALL_SIZE);
        (shape, most.min(SMALLEST_SIZE + growth as u64))
    });
    let sizes = growing.chain(full_sizes(shapes).take(full_size_runs as usize));
    let seeds = (0..).map(move |run| seed.wrapping_add(run));
    sizes.zip(seeds).map(|((shape, size), seed)| Recipe { shape, seed, size })
}
