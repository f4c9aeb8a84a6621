//! What a folder has, in natural order and without its hidden files, and how it is removed.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::failure::{Failure, Result};

const LITTER: [&str; 6] =
    ["__MACOSX", "Icon\r", "Thumbs.db", "desktop.ini", "$RECYCLE.BIN", "System Volume Information"];

pub struct Entry {
    pub path: PathBuf,
    /// Its path within the folder, with `/` on every system.
    pub name: String,
}

/// The files and the folders that are directly in `folder`.
pub fn children(folder: &Path) -> Result<Vec<Entry>> {
    list(folder, WalkDir::new(folder).max_depth(1))
}

/// All that is in `folder` and its subfolders, except the folders themselves. Links are followed.
pub fn files(folder: &Path) -> Result<Vec<Entry>> {
    let mut entries = list(folder, WalkDir::new(folder).follow_links(true))?;
    entries.retain(|entry| !entry.path.is_dir());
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
        if !is_hidden(&path) {
            let name = name_within(folder, &path);
            entries.push(Entry { path, name });
        }
    }
    alphanumeric_sort::sort_slice_by_str_key(&mut entries, |entry| &entry.name);
    Ok(entries)
}

/// Removes a folder, if it is there, with all that it has. That includes read-only folders.
pub fn remove(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        #[cfg(unix)]
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            open_up(folder)?;
            fs::remove_dir_all(folder)
        }
        removed => removed,
    }
}

/// Gives us all rights to a folder of ours, and to each one below it. It follows no link.
#[cfg(unix)]
fn open_up(folder: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    fs::set_permissions(folder, PermissionsExt::from_mode(0o700))?;
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            open_up(&entry.path())?;
        }
    }
    Ok(())
}

/// The part of `path` that is below `folder`, or all of it if it is elsewhere, as `slashed` text.
pub fn name_within(folder: &Path, path: &Path) -> String {
    slashed(path.strip_prefix(folder).unwrap_or(path))
}

/// A relative path as text, with `/` on every system.
pub fn slashed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// Returns true for a hidden file, and for what a system leaves in a folder unasked. An archive
/// from macOS has a `._1.in` for each `1.in`, for example.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Windows' note of where a file came from becomes a file of its own when it is copied to Linux.
    let is_note_of_origin = name.ends_with("Zone.Identifier");
    let is_litter = LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter));
    name.starts_with('.') || is_note_of_origin || is_litter
}
