//! `gen --set`: a folder of inputs with their answers.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use decifra_core::cube::Walk;
use tempfile::TempDir;

use crate::decode::{answer, with_decoder};
use crate::judge::inputs::generate::Generate;
use crate::judge::inputs::generate::set::{GeneratedTest, tests};
use crate::judge::inputs::test_set;
use crate::system::{Destination, Failure, Result, folder::some_names, interrupt, say};

/// The hidden folder in which the files wait until all are ready. Only one run can make it.
const DRAFTS: &str = ".decifra-gen";

/// It changes no file that is there, so no input can ever stand beside another's answer.
pub fn write<I: Generate>(folder: &Path, seed: u64, most: u64, walk: Walk) -> Result<()> {
    let most = most / I::SIZE_STEP * I::SIZE_STEP;
    if most == 0 {
        let cause = format!("no input of {} has a --size below {}", I::FORMAT, I::SIZE_STEP);
        return Err(Failure::Trouble(cause));
    }
    let tests = tests::<I>(seed, most);
    let _hold = interrupt::hold();
    let drafts = make_drafts(folder)?;
    let mut names = Vec::new();
    for test in &tests {
        for (name, text) in files(test, walk)? {
            let path = folder.join(&name);
            if interrupt::is_pending() {
                return Err(Failure::Interrupted);
            } else if path.symlink_metadata().is_err() {
                Destination::open(&drafts.path().join(&name))?
                    .write(|file| file.write_all(&text))?;
                names.push(name);
            } else if !(path.is_file() && fs::read(&path).is_ok_and(|old| old == text)) {
                let advice = "so nothing was written; remove it, or name another folder";
                let cause = format!("{} is not this set's, {advice}", path.display());
                return Err(Failure::Trouble(cause));
            }
        }
    }
    for (moved, name) in names.iter().enumerate() {
        if let Err(error) = fs::rename(drafts.path().join(name), folder.join(name)) {
            names[..moved].iter().for_each(|name| _ = fs::remove_file(folder.join(name)));
            return Err(Failure::saving(&folder.join(name), error));
        }
    }
    warn_of_other_tests(folder, &tests);
    Ok(())
}

fn make_drafts(folder: &Path) -> Result<TempDir> {
    fs::create_dir_all(folder).map_err(|error| Failure::saving(folder, error))?;
    let drafts = tempfile::Builder::new().prefix(DRAFTS).rand_bytes(0).tempdir_in(folder);
    drafts.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Failure::Trouble(format!(
            "another gen --set is writing to this folder; if it was killed, remove {}",
            folder.join(DRAFTS).display()
        )),
        _ => Failure::saving(folder, error),
    })
}

/// The name and the text of a test's input, and of its answer.
fn files<I: Generate>(test: &GeneratedTest<I>, walk: Walk) -> Result<[(String, Vec<u8>); 2]> {
    let [mut input, mut output] = [Vec::new(), Vec::new()];
    test.source.write(&mut input).map_err(Failure::writing)?;
    with_decoder(I::FORMAT, walk, |decoder| answer(decoder, &input[..], &mut output))
        .map_err(Failure::writing)?;
    Ok([(format!("{}.in", test.stem), input), (format!("{}.out", test.stem), output)])
}

fn warn_of_other_tests<I: Generate>(folder: &Path, ours: &[GeneratedTest<I>]) {
    let all = test_set::list(folder).inspect_err(|failure| say(format!("warning: {failure}")));
    let mut others: Vec<_> = all.into_iter().flatten().map(|test| test.entry).collect();
    others.retain(|entry| !ours.iter().any(|test| entry.name == format!("{}.in", test.stem)));
    if !others.is_empty() {
        let names = some_names(&others);
        say(format!("warning: {} also has these, which count as tests: {names}", folder.display()));
    }
}
