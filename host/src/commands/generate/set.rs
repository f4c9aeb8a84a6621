//! `gen --set`: a folder of inputs with their answers.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use decifra_core::cube::Walk;
use tempfile::TempDir;

use crate::decode::{answer, with_decoder};
use crate::inputs::generate::Generate;
use crate::inputs::generate::set::{GeneratedTest, tests};
use crate::judge::marking::listing;
use crate::system::wording::first_few;
use crate::system::{Destination, Failure, FolderLock, Result, interrupt, say};

/// The hidden folder in which the files wait until all are ready.
const DRAFTS: &str = ".decifra-gen";

struct TestFile {
    name: String,
    text: Vec<u8>,
}

/// It changes no file that is there, so no input can ever stand beside another's answer.
pub fn write<I: Generate>(folder: &Path, seed: u64, most_size: u64, walk: Walk) -> Result<()> {
    let most_size = most_size - most_size % I::SIZE_STEP;
    if most_size == 0 {
        let cause = format!("no input of {} has a --size below {}", I::FORMAT, I::SIZE_STEP);
        return Err(Failure::Trouble(cause));
    }
    let tests = tests::<I>(seed, most_size);
    let _hold = interrupt::hold();
    let _lock = FolderLock::take(folder)?;
    let drafts = make_drafts(folder)?;
    let mut new_files = Vec::new();
    for test in &tests {
        for TestFile { name, text } in files(test, walk)? {
            if interrupt::is_pending() {
                return Err(Failure::Interrupted);
            }
            if !is_there_already(&folder.join(&name), &text)? {
                let draft = Destination::open(&drafts.path().join(&name))?;
                draft.write(|file| file.write_all(&text))?;
                new_files.push(name);
            }
        }
    }
    move_all(&new_files, drafts.path(), folder)?;
    warn_of_other_tests(folder, &tests);
    Ok(())
}

/// We hold the folder's lock, so any drafts that are there are those of a run that was killed.
fn make_drafts(folder: &Path) -> Result<TempDir> {
    _ = fs::remove_dir_all(folder.join(DRAFTS));
    let drafts = tempfile::Builder::new().prefix(DRAFTS).rand_bytes(0).tempdir_in(folder);
    drafts.map_err(|error| Failure::saving(folder, error))
}

/// A test's input and its answer.
fn files<I: Generate>(test: &GeneratedTest<I>, walk: Walk) -> Result<[TestFile; 2]> {
    let mut input = TestFile { name: format!("{}.in", test.stem), text: Vec::new() };
    let mut output = TestFile { name: format!("{}.out", test.stem), text: Vec::new() };
    test.source.write(&mut input.text).map_err(Failure::writing)?;
    with_decoder(I::FORMAT, walk, |decoder| answer(decoder, &input.text[..], &mut output.text))
        .map_err(Failure::writing)?;
    Ok([input, output])
}

/// Fails if anything else than this `text` has the `path`.
fn is_there_already(path: &Path, text: &[u8]) -> Result<bool> {
    if path.symlink_metadata().is_err() {
        return Ok(false);
    }
    if path.is_file() && fs::read(path).is_ok_and(|old| old == text) {
        return Ok(true);
    }
    let advice = "so nothing was written; remove it, or name another folder";
    Err(Failure::Trouble(format!("{} is not this set's, {advice}", path.display())))
}

/// If one file cannot be moved, those before it are removed again.
fn move_all(names: &[String], from: &Path, to: &Path) -> Result<()> {
    for (index, name) in names.iter().enumerate() {
        if let Err(error) = fs::rename(from.join(name), to.join(name)) {
            for moved in &names[..index] {
                _ = fs::remove_file(to.join(moved));
            }
            return Err(Failure::saving(&to.join(name), error));
        }
    }
    Ok(())
}

fn warn_of_other_tests<I: Generate>(folder: &Path, tests: &[GeneratedTest<I>]) {
    let all = match listing::list(folder) {
        Ok(all) => all,
        Err(failure) => return say(format!("warning: {failure}")),
    };
    let ours: HashSet<_> = tests.iter().map(|test| format!("{}.in", test.stem)).collect();
    let names = all.into_iter().map(|test| test.entry.name);
    let others: Vec<_> = names.filter(|name| !ours.contains(name)).collect();
    if !others.is_empty() {
        let names = first_few(&others, ", ");
        say(format!("warning: {} also has these, which count as tests: {names}", folder.display()));
    }
}
