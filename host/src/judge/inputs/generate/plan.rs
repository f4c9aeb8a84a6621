//! Which inputs `stress` tries, and in what order.

use std::io::{self, Write};

use derive_more::Display;

use super::shape::{Generate, Shape};

/// The sizes between which the runs before the full-size ones grow.
pub const SMALL: (u64, u64) = (3, 2000);

/// All that decides a generated input. It is displayed as the options of `gen`.
#[derive(Display)]
#[display("--shape {} --seed {seed} --size {size}", shape.name)]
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

/// Where an input comes from.
pub enum Source<I: Generate> {
    /// The statement's example of this number.
    Example(u32, &'static str),
    Generated(Recipe<I>),
}

impl<I: Generate> Source<I> {
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Example(_, text) => output.write_all(text.as_bytes()),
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

/// At most one run in this many is full-size.
pub const RUNS_FOR_A_FULL_SIZE: u32 = 4;

/// Takes the shapes in turn at growing sizes, and ends with `full` runs at their full sizes.
pub fn plan<I: Generate>(
    shapes: &'static [Shape<I::Kind>],
    seed: u64,
    small: u32,
    full: u32,
) -> impl Iterator<Item = Recipe<I>> {
    let growing = (1..=small).zip(shapes.iter().cycle()).map(move |(run, shape)| {
        // The fourth power keeps most runs small, where a mistake is easiest to read.
        let part = f64::from(run) / f64::from(small);
        (shape, SMALL.0 + ((SMALL.1 - SMALL.0) as f64 * part * part * part * part) as u64)
    });
    let sizes = growing.chain(full_sizes(shapes).take(full as usize));
    let seeds = (0..).map(move |run| seed.wrapping_add(run));
    sizes.zip(seeds).map(|((shape, size), seed)| Recipe { shape, seed, size })
}
