//! A source as it is given to `javac`: in its own place, or as a copy under a better name.

use std::path::{Path, PathBuf};

use encoding_rs::mem::decode_latin1;

use crate::judge::compile::nearness::folder_of;
use crate::judge::compile::tool::Refusal;
use crate::judge::compile::workshop::Workshop;
use crate::judge::language::words;
use crate::system::{Result, visible};

pub struct Unit<'a> {
    pub name: &'a str,
    pub path: PathBuf,
    /// A file without the word `main` starts no program, which saves many a start of `javac`.
    pub may_start: bool,
    /// Whether the programs that start in it have been built.
    pub is_done: bool,
    is_renamed: bool,
}

impl<'a> Unit<'a> {
    pub fn new(name: &'a str, workshop: &Workshop) -> Result<Self> {
        let text = match String::from_utf8(workshop.read_source(name)?) {
            Ok(text) => text,
            Err(error) => {
                let text = decode_latin1(error.as_bytes()).into_owned();
                workshop.write_source(name, text.as_bytes())?;
                text
            }
        };
        let may_start = words(&text).any(|word| word == "main");
        let path = workshop.source(name);
        let mut unit = Self { name, path, may_start, is_done: false, is_renamed: false };
        // `javac` takes only a file whose extension is in lower case.
        if !name.ends_with(".java") {
            let stem = unit.path.file_stem().unwrap_or_default();
            unit.copy_as(&format!("{}.java", stem.display()), workshop)?;
        }
        Ok(unit)
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn is_beside(&self, other: &Self) -> bool {
        folder_of(self.name) == folder_of(other.name)
    }

    fn copy_as(&mut self, file_name: &str, workshop: &Workshop) -> Result<()> {
        let folder = workshop.new_folder_with(file_name, workshop.read_source(self.name)?)?;
        self.path = folder.join(file_name);
        Ok(())
    }

    /// Java wants a file to have the name of its public class, which a submission's seldom has.
    /// Returns true if the unit has a new name.
    pub fn rename_if_asked(&mut self, refusal: &Refusal, workshop: &Workshop) -> Result<bool> {
        // A file with two public classes would be renamed for ever, so once is the most.
        if self.is_renamed {
            return Ok(false);
        }
        let place = place_in_errors(&self.path, workshop);
        let mut own_errors = refusal.lines.iter().filter_map(|line| line.strip_prefix(&place));
        let Some(file_name) = own_errors.find_map(demanded_name) else { return Ok(false) };
        self.copy_as(file_name, workshop)?;
        self.is_renamed = true;
        Ok(true)
    }

    /// The first error in this unit, under the name that the student gave it.
    pub fn error_in(&self, refusal: &Refusal, workshop: &Workshop) -> Option<String> {
        let place = place_in_errors(&self.path, workshop);
        let mut lines = refusal.lines.iter();
        let error = lines.find_map(|line| line.strip_prefix(&place))?;
        let mut message = format!("{}:{error}", self.name);
        // `javac` first quotes the source's line and points into it, and only then names the symbol.
        if let Some(symbol) = lines.nth(2).and_then(|line| line.trim().strip_prefix("symbol:")) {
            message = format!("{message}: {}", symbol.trim());
        }
        Some(message)
    }
}

/// How the lines of a `Refusal` start if they are about the file at this `path`.
fn place_in_errors(path: &Path, workshop: &Workshop) -> String {
    workshop.shorten_paths(&visible(path.as_os_str().as_encoded_bytes())) + ":"
}

/// The name that a file must have, if this `error` of `javac` is about its name.
fn demanded_name(error: &str) -> Option<&str> {
    // A file with only `void main()` gives its own name to a class, so that must be a valid one.
    if error.contains(": error: bad file name") {
        return Some("Main.java");
    }
    let (_, name) = error.split_once(" is public, should be declared in a file named ")?;
    Some(name)
}
