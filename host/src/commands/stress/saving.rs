//! The files that `--save` must not replace.

use std::path::Path;

use same_file::Handle;

use super::options::StressOptions;
use crate::judge::compile::named_files;
use crate::judge::language::{Language, is_header};
use crate::system::{Destination, Result, kept};

pub fn open(path: &Path, options: &StressOptions) -> Result<Destination> {
    match role(path, options).filter(|_| path != Path::new("-")) {
        Some(role) => Err(kept(path, role)),
        None => Destination::open(path),
    }
}

/// What else the file at `path` is, if that would be lost.
fn role(path: &Path, options: &StressOptions) -> Option<&'static str> {
    // Only a regular file has anything to lose, and opening a FIFO would wait.
    let handle = |path: &Path| Handle::from_path(path.is_file().then_some(path)?).ok();
    let file = handle(path)?;
    let is_source = |path: &Path| Language::of(path).is_some() || is_header(path);
    if is_source(path) || path.canonicalize().is_ok_and(|target| is_source(&target)) {
        return Some("a source file");
    }
    let solution = named_files(&options.command).into_iter().chain(options.source.clone());
    let solution = solution.map(|part| (handle(&part), "a part of the solution"));
    let others = [
        (options.input.as_deref().and_then(handle), "the input"),
        (Handle::stdin().ok(), "standard input"),
        (Handle::stdout().ok(), "standard output"),
        (Handle::stderr().ok(), "standard error"),
    ];
    solution.chain(others).find(|(other, _)| other.as_ref() == Some(&file)).map(|(_, role)| role)
}
