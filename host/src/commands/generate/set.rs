//! `gen --set`: a folder of inputs with their answers.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use decifra_core::cube::Walk;

use crate::decode::answer;
use crate::decoders::with_decoder;
use crate::judge::inputs::generate::plan::{Recipe, Source, plan};
use crate::judge::inputs::generate::shape::{Generate, SMALL_SIZE};
use crate::judge::inputs::test_set;
use crate::system::failure::{Failure, say};
use crate::system::save::Destination;

/// The most names in a warning.
const NAMED: usize = 3;

/// A test of the generated set.
pub struct GeneratedTest<I: Generate> {
    pub stem: String,
    source: Source<I>,
}

impl<I: Generate> GeneratedTest<I> {
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        self.source.write(output)
    }

    /// The text of each of its `paths`: the input, and the answer.
    fn texts(&self, walk: Walk) -> Result<[Vec<u8>; 2], Failure> {
        let [mut input, mut output] = [Vec::new(), Vec::new()];
        self.write(&mut input).map_err(Failure::writing)?;
        with_decoder(I::FORMAT, walk, |decoder| answer(decoder, &input[..], &mut output))
            .map_err(Failure::writing)?;
        Ok([input, output])
    }

    fn paths(&self, folder: &Path) -> [PathBuf; 2] {
        ["in", "out"].map(|extension| folder.join(format!("{}.{extension}", self.stem)))
    }
}

/// The statement's examples, every shape small, and every shape at its full sizes. Examples above
/// the size `most` are left out, and shapes are cut down to it.
pub fn tests<I: Generate>(seed: u64, most: u64) -> Vec<GeneratedTest<I>> {
    let examples = (1..).zip(I::EXAMPLES).filter(|(_, text)| size_of::<I>(text) <= most);
    let examples = examples.map(|(number, &text)| GeneratedTest {
        stem: format!("00-example-{number}"),
        source: Source::Example(number, text),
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

/// It changes no file that is there, so no input can ever stand beside another's answer.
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
    let tests = tests::<I>(seed, most);
    let is_there = |path: &PathBuf| path.symlink_metadata().is_ok();
    for test in tests.iter().filter(|test| test.paths(folder).iter().any(is_there)) {
        for (path, text) in test.paths(folder).iter().zip(test.texts(walk)?) {
            if is_there(path) && !(path.is_file() && fs::read(path).is_ok_and(|old| old == text)) {
                return Err(Failure::Trouble(format!(
                    "{} is not this set's, so nothing was written; remove it, or name another folder",
                    path.display()
                )));
            }
        }
    }
    fs::create_dir_all(folder).map_err(|error| Failure::saving(folder, error))?;
    for test in tests.iter().filter(|test| !test.paths(folder).iter().all(is_there)) {
        for (path, text) in test.paths(folder).iter().zip(test.texts(walk)?) {
            if !is_there(path) {
                Destination::open(path)?.write(|file| file.write_all(&text))?;
            }
        }
    }
    let ours: Vec<_> = tests.iter().flat_map(|test| test.paths(folder)).collect();
    if let Err(failure) = warn_of_other_tests(folder, &ours) {
        say(format_args!("warning: {failure}"));
    }
    Ok(())
}

fn warn_of_other_tests(folder: &Path, ours: &[PathBuf]) -> Result<(), Failure> {
    let entries = test_set::list(folder)?.into_iter().map(|test| test.entry);
    let mut others: Vec<_> =
        entries.filter(|it| !ours.contains(&it.path)).map(|it| it.name).collect();
    if let more @ 1.. = others.len().saturating_sub(NAMED) {
        others.splice(NAMED.., [format!("and {more} more")]);
    }
    if !others.is_empty() {
        let folder = folder.display();
        say(format_args!(
            "warning: {folder} also has these, which count as tests: {}",
            others.join(", ")
        ));
    }
    Ok(())
}
