//! Which files of a folder are its tests.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::system::failure::Failure;

/// A file in a folder or its subfolders.
pub struct Entry {
    pub path: PathBuf,
    /// Its path within the folder, with `/` on every system.
    pub name: String,
}

pub struct Test {
    /// Its input. If it has none, this is the answer or the broken link that shows a test is missing.
    pub entry: Entry,
    pub has_input: bool,
    pub answers: Vec<PathBuf>,
}

/// The tests of `folder`, with test 2 before test 10.
pub fn list(folder: &Path) -> Result<Vec<Test>, Failure> {
    let mut tests = Vec::new();
    let mut answers = Vec::new();
    for entry in entries(folder)? {
        match split(&entry.name).1.as_str() {
            "in" => tests.push(Test { entry, has_input: true, answers: Vec::new() }),
            "out" | "ans" => answers.push(entry),
            // A broken link may have led to a whole folder of tests.
            _ if !entry.path.exists() => {
                tests.push(Test { entry, has_input: false, answers: Vec::new() })
            }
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
            None => tests.push(Test { entry: answer, has_input: false, answers: Vec::new() }),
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

/// All that is in `folder` and its subfolders, in natural order, but for folders and hidden files.
pub fn entries(folder: &Path) -> Result<Vec<Entry>, Failure> {
    // The walk would take a file for a folder that has nothing in it.
    fs::read_dir(folder).map_err(|error| Failure::reading(folder.display(), error))?;
    let walk = WalkDir::new(folder).follow_links(true);
    let mut entries = Vec::new();
    for entry in
        walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                match error.into_io_error() {
                    // This is a link to a folder above it, whose files are counted already.
                    None => continue,
                    Some(error) if error.kind() == ErrorKind::NotFound => path,
                    Some(error) => return Err(Failure::reading(path.display(), error)),
                }
            }
        };
        let within = path.strip_prefix(folder).unwrap_or(&path);
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        if !is_hidden(&path) {
            entries.push(Entry { path, name });
        }
    }
    alphanumeric_sort::sort_slice_by_str_key(&mut entries, |entry| &entry.name);
    Ok(entries)
}

/// macOS leaves a `._1.in` beside `1.in` in an archive, and editors leave their like.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
