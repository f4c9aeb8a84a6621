//! Which files of a folder are its tests.

use std::path::{Path, PathBuf};

use crate::system::folder::{self, Entry};
use crate::system::{Failure, Result};

pub struct Test {
    /// Its input. If it has none, this is the answer or the broken link that shows a test is missing.
    pub entry: Entry,
    pub has_input: bool,
    pub answers: Vec<PathBuf>,
}

/// The tests of `folder`, with test 2 before test 10.
pub fn list(folder: &Path) -> Result<Vec<Test>> {
    let test = |entry, has_input| Test { entry, has_input, answers: Vec::new() };
    let mut tests = Vec::new();
    let mut answers = Vec::new();
    for entry in folder::files(folder, true)? {
        match split(&entry.name).1.as_str() {
            "in" => tests.push(test(entry, true)),
            "out" | "ans" => answers.push(entry),
            // A broken link may have led to a whole folder of tests.
            _ if !entry.path.exists() => tests.push(test(entry, false)),
            _ => {}
        }
    }
    for answer in answers {
        let stem = split(&answer.name).0;
        let input = |is_same: fn(&str, &str) -> bool| {
            tests.iter().position(|test| test.has_input && is_same(split(&test.entry.name).0, stem))
        };
        match input(str::eq)
            .or_else(|| input(|one, other| one.to_lowercase() == other.to_lowercase()))
        {
            Some(index) => tests[index].answers.push(answer.path),
            None => tests.push(test(answer, false)),
        }
    }
    if !tests.iter().any(|test| test.has_input) {
        return Err(Failure::Trouble(format!("{} has no .in files", folder.display())));
    }
    alphanumeric_sort::sort_slice_by_str_key(&mut tests, |test| &test.entry.name);
    Ok(tests)
}

/// A name's stem, and its extension in lower case. Notepad adds a `.txt` of its own.
fn split(name: &str) -> (&str, String) {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.eq_ignore_ascii_case("txt") => split(stem),
        Some((stem, extension)) => (stem, extension.to_lowercase()),
        None => (name, String::new()),
    }
}
