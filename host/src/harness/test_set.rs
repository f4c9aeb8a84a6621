//! Which files of a folder are its tests.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::failure::Failure;

pub struct Test {
    pub path: PathBuf,
    /// Its path within the set, with `/` on every system.
    pub name: String,
}

/// The `.in` files of `folder` and its subfolders, with test 2 before test 10.
pub fn list(folder: &Path) -> Result<Vec<Test>, Failure> {
    // The walk would take a file for a folder that has nothing in it.
    fs::read_dir(folder).map_err(|error| Failure::reading(folder.display(), error))?;
    let walk = WalkDir::new(folder).follow_links(true);
    let mut tests = Vec::new();
    for entry in
        walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => continue,
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                match error.into_io_error() {
                    // This is a link to a folder above it, whose tests are counted already.
                    None => continue,
                    // A broken link matters only if it is a test, and loading that will say so.
                    Some(error) if error.kind() == ErrorKind::NotFound => path,
                    Some(error) => return Err(Failure::reading(path.display(), error)),
                }
            }
        };
        let within = path.strip_prefix(folder).unwrap_or(&path);
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        if name.ends_with(".in") && !is_hidden(&path) {
            tests.push(Test { path, name });
        }
    }
    alphanumeric_sort::sort_slice_by_str_key(&mut tests, |test| &test.name);
    Ok(tests)
}

/// macOS leaves a `._1.in` beside `1.in` in an archive, and editors leave their like.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
