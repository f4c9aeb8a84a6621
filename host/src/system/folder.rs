//! What a folder has, in natural order and without its hidden files.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::failure::{Failure, Result};

pub struct Entry {
    pub path: PathBuf,
    /// Its path within the folder, with `/` on every system.
    pub name: String,
}

/// The files and the folders that are directly in `folder`.
pub fn children(folder: &Path) -> Result<Vec<Entry>> {
    list(folder, WalkDir::new(folder).max_depth(1))
}

/// All that is in `folder` and its subfolders, except the folders themselves.
pub fn files(folder: &Path, follows_links: bool) -> Result<Vec<Entry>> {
    let mut entries = list(folder, WalkDir::new(folder).follow_links(follows_links))?;
    entries.retain(|entry| !entry.path.is_dir() && (follows_links || !entry.path.is_symlink()));
    Ok(entries)
}

fn list(folder: &Path, walk: WalkDir) -> Result<Vec<Entry>> {
    // The walk would take a file for a folder that has nothing in it.
    fs::read_dir(folder).map_err(|error| Failure::reading(folder.display(), error))?;
    let mut entries = Vec::new();
    for entry in walk.min_depth(1).into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        let path = match entry {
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

/// The names of the first few `entries`, for a message.
pub fn some_names(entries: &[Entry]) -> String {
    const NAMED: usize = 3;
    let mut names: Vec<_> = entries.iter().take(NAMED).map(|entry| entry.name.clone()).collect();
    if entries.len() > NAMED {
        names.push(format!("and {} more", entries.len() - NAMED));
    }
    names.join(", ")
}

/// An archive from macOS has a `._1.in` for each `1.in`, and editors leave such files too.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}
