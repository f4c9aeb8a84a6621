//! `gen --set`: a folder of inputs with their answers.

use std::fs;
use std::io::Write;
use std::path::Path;

use decifra_core::cube::Walk;

use super::plan::{Recipe, plan};
use super::shape::{Generate, SMALL_SIZE};
use crate::decode::answer;
use crate::decoders::with_decoder;
use crate::failure::{Failure, say};
use crate::harness::test_set;
use crate::save::Destination;

/// Writes the statement's examples, every shape small, and every shape at its full sizes. With a
/// `size`, larger examples are left out and larger shapes are cut down to it.
pub fn write<I: Generate>(
    folder: &Path,
    seed: u64,
    size: Option<u64>,
    walk: Walk,
) -> Result<(), Failure> {
    let most = size.unwrap_or(u64::MAX) / I::SIZE_STEP * I::SIZE_STEP;
    if most == 0 {
        let cause = format!("no input of {} has a --size below {}", I::FORMAT, I::SIZE_STEP);
        return Err(Failure::Trouble(cause));
    }
    fs::create_dir_all(folder).map_err(|error| Failure::saving(folder, error))?;
    let mut written = Vec::new();
    let mut write_test = |name: String, input: &[u8]| {
        written.push(format!("{name}.in"));
        let open = |extension| Destination::open(&folder.join(format!("{name}.{extension}")));
        open("in")?.write(|file| file.write_all(input))?;
        open("out")?
            .write(|file| with_decoder(I::FORMAT, walk, |decoder| answer(decoder, input, file)))
    };
    for (number, text) in (1..).zip(I::EXAMPLES) {
        let mut size = 0;
        let add = |item: I| {
            size += item.size();
            Ok(())
        };
        if I::read(text.as_bytes(), add).is_ok() && size <= most {
            write_test(format!("00-example-{number}"), text.as_bytes())?;
        }
    }
    let small = I::SHAPES.iter().map(|shape| Recipe::<I> { shape, seed, size: SMALL_SIZE });
    let full = plan(I::SHAPES, seed.wrapping_add(1), 0, u32::MAX);
    for (number, recipe) in (1..).zip(small.chain(full)) {
        let mut input = Vec::new();
        recipe.with_size(recipe.size.min(most)).write(&mut input).map_err(Failure::writing)?;
        write_test(format!("{number:02}-{}", recipe.shape.name), &input)?;
    }
    warn_of_other_tests(folder, &written);
    Ok(())
}

fn warn_of_other_tests(folder: &Path, written: &[String]) {
    match test_set::list(folder) {
        Ok(tests) => {
            let names = tests.into_iter().map(|test| test.name);
            let others: Vec<_> = names.filter(|name| !written.contains(name)).collect();
            if !others.is_empty() {
                let others = others.join(", ");
                let folder = folder.display();
                say(format_args!(
                    "warning: {folder} also has these, which count as tests: {others}"
                ));
            }
        }
        Err(failure) => say(format_args!("warning: {failure}")),
    }
}
