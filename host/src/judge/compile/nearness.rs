//! Which files and folders are near a source. Where several could serve it, the nearest does.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::Path;

/// A search path is cut to this many folders, since a command line is only so long.
const MOST_FOLDERS: usize = 100;

/// The folder of a file in a submission. That of a file at the top is `""`.
pub fn folder_of(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The folder of a file, and then each folder above that, up to the top.
pub fn folders_above(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(slash, _)| &name[..slash]).chain([""])
}

/// A key that sorts files by how near they are to the file `from`. Within a folder the shortest
/// name is first, so `list.c` comes before `list_old.c`.
pub fn distance<'a>(from: &str, file: &'a str) -> impl Ord + use<'a> {
    (steps_between(folder_of(from), folder_of(file)), file.len(), file)
}

/// The folders that have one of some files, or lie above one.
pub struct Folders<'a>(BTreeSet<&'a str>);

impl<'a> Folders<'a> {
    pub fn of(files: impl Iterator<Item = &'a str>) -> Self {
        Self(files.flat_map(folders_above).collect())
    }

    /// The search path for the file `from`, which starts with its own folder.
    pub fn nearest_first(&self, from: &str) -> Vec<&'a str> {
        let mut folders: Vec<_> = self.0.iter().copied().collect();
        folders.sort_by_cached_key(|folder| steps_between(folder_of(from), folder));
        folders.truncate(MOST_FOLDERS);
        folders
    }
}

/// How many folders one goes up, and then down, to get from one folder to another.
fn steps_between(from: &str, to: &str) -> (usize, usize) {
    let from = from.split_terminator('/');
    let to = to.split_terminator('/');
    let shared = from.clone().zip(to.clone()).take_while(|(one, other)| one == other).count();
    (from.count() - shared, to.count() - shared)
}

/// A list of folders as a variable has it. One whose name has the list's separator is left out.
pub fn search_path(mut folders: Vec<impl AsRef<Path>>) -> OsString {
    folders.retain(|folder| env::join_paths([folder.as_ref()]).is_ok());
    env::join_paths(folders.iter().map(AsRef::as_ref)).unwrap_or_default()
}
