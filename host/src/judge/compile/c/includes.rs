//! Includes that work only where they were written.
//!
//! On Windows, `#include "lib\list.h"` finds `Lib/List.h`, and a Mac ignores the letter case too.
//! So that a mark does not depend on the teacher's system, such a line is respelled in the copy.

use std::collections::{BTreeSet, HashMap};

use crate::judge::compile::products::CompileError;
use crate::judge::compile::workshop::Workshop;
use crate::judge::language::{Language, is_header};
use crate::system::Result;

/// How GCC and Clang end the error for a header that is missing.
const MISSING_HEADER: [&str; 2] = ["No such file or directory", "file not found"];

pub fn is_missing_header(error: &CompileError) -> bool {
    MISSING_HEADER.iter().any(|words| error.message.contains(words))
}

/// Spells each `#include "..."` as the `files` are really named. Returns true if any has changed.
pub fn respell(workshop: &Workshop, files: &[String]) -> Result<bool> {
    let names = Names::of(files);
    let mut has_changed = false;
    for file in files {
        if !is_header(file) && !matches!(Language::of(file), Some(Language::C | Language::Cpp)) {
            continue;
        }
        let written = workshop.read_source(file)?;
        let mut respelled = written.clone();
        for included in respelled.split_mut(|&byte| byte == b'\n').filter_map(included_path) {
            names.respell(included);
        }
        if respelled != written {
            workshop.write_source(file, &respelled)?;
            has_changed = true;
        }
    }
    Ok(has_changed)
}

/// What stands between the quotes, if this `line` is an `#include`.
fn included_path(line: &mut [u8]) -> Option<&mut [u8]> {
    let mut parts = line.split_mut(|&byte| byte == b'"');
    let directive = parts.next()?.trim_ascii().strip_prefix(b"#")?;
    if directive.trim_ascii() == b"include" { parts.next() } else { None }
}

/// The names of a submission's files and folders. For each in lower case, it has every spelling.
struct Names<'a>(HashMap<Vec<u8>, BTreeSet<&'a [u8]>>);

impl<'a> Names<'a> {
    fn of(files: &'a [String]) -> Self {
        let mut spellings: HashMap<_, BTreeSet<_>> = HashMap::new();
        for name in files.iter().flat_map(|file| file.split('/')).map(str::as_bytes) {
            spellings.entry(name.to_ascii_lowercase()).or_default().insert(name);
        }
        Self(spellings)
    }

    /// The `path` keeps its length, so an error's column still fits the student's own file.
    fn respell(&self, path: &mut [u8]) {
        for byte in path.iter_mut().filter(|byte| **byte == b'\\') {
            *byte = b'/';
        }
        for name in path.split_mut(|&byte| byte == b'/') {
            if let Some(spellings) = self.0.get(&name.to_ascii_lowercase())
                && !spellings.contains(&*name)
                && let Some(spelling) = spellings.first()
            {
                name.copy_from_slice(spelling);
            }
        }
    }
}
