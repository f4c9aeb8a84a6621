//! Who has handed in what.

use std::path::{Path, PathBuf};

use crate::judge::language::is_header;
use crate::system::folder::{Entry, children};
use crate::system::{Failure, Result};

/// What gets a row: each entry of a folder in `paths`, and each file there.
///
/// The entries of a single folder are named from there. Otherwise they keep their whole paths,
/// which tell them apart.
pub fn entries(paths: &[PathBuf]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for path in paths {
        if !path.is_dir() {
            entries.push(Entry { name: path.display().to_string(), path: path.clone() });
            continue;
        }
        let mut students = children(path)?;
        // A header is there for the source beside it.
        students.retain(|entry| !(entry.path.is_file() && is_header(&entry.path)));
        if students.is_empty() {
            return Err(Failure::Trouble(format!("{} has no submissions", path.display())));
        }
        if paths.len() > 1 {
            for student in &mut students {
                student.name = student.path.display().to_string();
            }
        }
        entries.extend(students);
    }
    Ok(entries)
}

/// Keeps just the entries that have one of the `names`, each of which must be there.
pub fn keep_only(entries: &mut Vec<Entry>, names: &[PathBuf]) -> Result<()> {
    // A shell completes a name to its whole path.
    let is_named = |entry: &Entry, name: &Path| {
        name == entry.path || entry.path.file_name().map(Path::new) == Some(name)
    };
    for name in names {
        if !entries.iter().any(|entry| is_named(entry, name)) {
            let cause = format!("--only {}: the class has no entry of that name", name.display());
            return Err(Failure::Trouble(cause));
        }
    }
    entries.retain(|entry| names.iter().any(|name| is_named(entry, name)));
    Ok(())
}
