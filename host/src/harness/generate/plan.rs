//! Which inputs `stress` tries, and in what order.

use std::fmt;
use std::io::{self, Write};

use super::inputs::{Inputs, Shape};

pub const DEFAULT_RUNS: u32 = 200;
/// The sizes between which the runs before the full-size ones grow.
pub const SMALL: (u64, u64) = (3, 2000);

/// All that decides a generated input. It is displayed as the options of `gen`.
pub struct Recipe<I: Inputs> {
    pub shape: &'static Shape<I::Kind>,
    pub seed: u64,
    pub size: u64,
}

impl<I: Inputs> Recipe<I> {
    pub fn items(&self) -> impl Iterator<Item = I::Item> + Clone + use<I> {
        I::generate(self.shape.kind, self.seed, self.size)
    }

    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        I::write(self.items(), output)
    }

    pub fn with_size(&self, size: u64) -> Self {
        Self { shape: self.shape, seed: self.seed, size }
    }
}

impl<I: Inputs> fmt::Display for Recipe<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--shape {} --seed {} --size {}", self.shape.name, self.seed, self.size)
    }
}

/// The fewest runs that reach the full size of so many `shapes`. At most a quarter of the runs are
/// full-size.
pub fn enough_runs(shapes: usize) -> u32 {
    4 * shapes as u32
}

pub fn full_size_runs(shapes: usize, runs: u32) -> u32 {
    runs.min(enough_runs(shapes)) / 4
}

/// Takes the shapes in turn at growing sizes, and ends with each shape at its full size.
pub fn plan<I: Inputs>(
    shapes: &'static [Shape<I::Kind>],
    seed: u64,
    runs: u32,
) -> impl Iterator<Item = Recipe<I>> {
    let small_runs = runs - full_size_runs(shapes.len(), runs);
    (0..runs).map(move |run| {
        let seed = seed.wrapping_add(run.into());
        if let Some(index) = run.checked_sub(small_runs) {
            let shape = &shapes[index as usize];
            return Recipe { shape, seed, size: shape.full_size };
        }
        // The fourth power keeps most runs small, where a mistake is easiest to read.
        let part = f64::from(run + 1) / f64::from(small_runs);
        let size = SMALL.0 + ((SMALL.1 - SMALL.0) as f64 * part * part * part * part) as u64;
        Recipe { shape: &shapes[run as usize % shapes.len()], seed, size }
    })
}
