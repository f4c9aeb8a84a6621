//! The tests of the generated set.

use super::plan::{Recipe, Source, plan};
use super::shape::{Generate, SMALL_SIZE};

pub struct GeneratedTest<I: Generate> {
    /// The name of its files, without their extensions.
    pub stem: String,
    pub source: Source<I>,
}

/// The statement's examples, every shape small, and every shape at its full sizes. Examples above
/// the size `most` are left out, and shapes are cut down to it.
pub fn tests<I: Generate>(seed: u64, most: u64) -> Vec<GeneratedTest<I>> {
    let examples = (1..).zip(I::EXAMPLES).filter(|(_, text)| size_of::<I>(text) <= most);
    let examples = examples.map(|(number, &text)| GeneratedTest {
        stem: format!("00-example-{number}"),
        source: Source::Example { number, text },
    });
    let small = I::SHAPES.iter().map(|shape| Recipe::<I> { shape, seed, size: SMALL_SIZE });
    let full = plan(I::SHAPES, seed.wrapping_add(1), 0, u32::MAX);
    let shapes = (1..).zip(small.chain(full)).map(|(number, recipe)| GeneratedTest {
        stem: format!("{number:02}-{}", recipe.shape.name),
        source: Source::Generated(recipe.with_size(recipe.size.min(most))),
    });
    examples.chain(shapes).collect()
}

fn size_of<I: Generate>(example: &str) -> u64 {
    let mut size = 0;
    let counted = I::read(example.as_bytes(), |item| {
        size += item.size();
        Ok(())
    });
    counted.map_or(u64::MAX, |()| size)
}
