//! The files that `--save` must not replace.

use std::path::Path;

use same_file::Handle;

use super::options::StressOptions;
use crate::judge::compile::named_files;
use crate::judge::language::is_source;
use crate::system::{Destination, Result, kept};

pub fn open(path: &Path, options: &StressOptions) -> Result<Destination> {
    if path != Path::new("-")
        && let Some(role) = role(path, options)
    {
        return Err(kept(path, role));
    }
    Destination::open(path)
}

/// What else the file at `path` is, if that would be lost.
fn role(path: &Path, options: &StressOptions) -> Option<&'static str> {
    let file = handle(path)?;
    if is_source(path) || path.canonicalize().is_ok_and(is_source) {
        return Some("a source file");
    }
    let is_it = |other: Option<Handle>| other.as_ref() == Some(&file);
    let mut parts = named_files(&options.command).into_iter().chain(options.source.clone());
    if parts.any(|part| is_it(handle(&part))) {
        Some("a part of the solution")
    } else if is_it(options.input.as_deref().and_then(handle)) {
        Some("the input")
    } else if is_it(Handle::stdin().ok()) {
        Some("standard input")
    } else if is_it(Handle::stdout().ok()) {
        Some("standard output")
    } else if is_it(Handle::stderr().ok()) {
        Some("standard error")
    } else {
        None
    }
}

/// Only a regular file has anything to lose, and opening a FIFO would wait.
fn handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}
