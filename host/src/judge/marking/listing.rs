//! Which files of a folder are its tests.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::system::folder::{self, Entry};
use crate::system::{Failure, Result};

/// The files of one test.
pub struct TestFiles {
    /// Its input. If it has none, this is the answer or the broken link that shows a test is missing.
    pub entry: Entry,
    pub has_input: bool,
    pub answers: Vec<PathBuf>,
}

impl TestFiles {
    fn without_input(entry: Entry) -> Self {
        Self { entry, has_input: false, answers: Vec::new() }
    }
}

/// The tests of `folder`, with test 2 before test 10.
pub fn list(folder: &Path) -> Result<Vec<TestFiles>> {
    let mut tests = Vec::new();
    let mut answers = Vec::new();
    // Each maps the stem of an input to the index of its test.
    let mut by_stem = HashMap::new();
    let mut by_lower_case_stem = HashMap::new();
    for entry in folder::files(folder)? {
        let (stem, extension) = split(&entry.name);
        match extension.as_str() {
            "in" => {
                by_stem.entry(stem.to_owned()).or_insert(tests.len());
                by_lower_case_stem.entry(stem.to_lowercase()).or_insert(tests.len());
                tests.push(TestFiles { entry, has_input: true, answers: Vec::new() });
            }
            "out" | "ans" => answers.push(entry),
            // A broken link may have led to a whole folder of tests.
            _ if !entry.path.exists() => tests.push(TestFiles::without_input(entry)),
            _ => {}
        }
    }
    if by_stem.is_empty() {
        return Err(Failure::Trouble(format!("{} has no .in files", folder.display())));
    }
    for answer in answers {
        let (stem, _) = split(&answer.name);
        match by_stem.get(stem).or_else(|| by_lower_case_stem.get(&stem.to_lowercase())) {
            Some(&index) => tests[index].answers.push(answer.path),
            None => tests.push(TestFiles::without_input(answer)),
        }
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
