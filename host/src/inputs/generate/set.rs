//! The tests of the generated set.

use super::plan::{Recipe, Source, full_sizes};
use super::shape::{Generate, SMALL_SIZE};

pub struct GeneratedTest<I: Generate> {
    /// The name of its files, without their extensions.
    pub stem: String,
    pub source: Source<I>,
}

/// The statement's examples, every shape small, and every shape at its full sizes. Examples above
/// the size `most` are left out, and shapes are cut down to it.
pub fn tests<I: Generate>(seed: u64, most: u64) -> Vec<GeneratedTest<I>> {
    let mut tests = Vec::new();
    for (number, &text) in (1..).zip(I::EXAMPLES) {
        if size_of_example::<I>(text) <= most {
            let stem = format!("00-example-{number}");
            tests.push(GeneratedTest { stem, source: Source::Example { number, text } });
        }
    }
    let small = I::SHAPES.iter().map(|shape| Recipe::<I> { shape, seed, size: SMALL_SIZE });
    let later_seeds = (1..).map(|offset| seed.wrapping_add(offset));
    let full = full_sizes(I::SHAPES).zip(later_seeds);
    let full = full.map(|((shape, size), seed)| Recipe { shape, seed, size });
    for (number, recipe) in (1..).zip(small.chain(full)) {
        let stem = format!("{number:02}-{}", recipe.shape.name);
        let source = Source::Generated(recipe.with_size(recipe.size.min(most)));
        tests.push(GeneratedTest { stem, source });
    }
    tests
}

fn size_of_example<I: Generate>(example: &str) -> u64 {
    let mut size = 0;
    let counted = I::read(example.as_bytes(), |item| {
        size += item.size();
        Ok(())
    });
    counted.expect("the statements' examples are valid");
    size
}
