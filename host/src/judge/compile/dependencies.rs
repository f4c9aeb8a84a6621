//! Reads the `.d` file in which a compiler lists what it has read, in the syntax of `make`.

use std::fs;
use std::path::Path;

use super::workshop::Workshop;
use crate::system::folder::slashed;

/// The submission's files that went into the `product`, by the `.d` file beside it.
///
/// If that cannot be read, there are none. The worst that follows is that a low mark is in doubt.
pub fn sources_of(product: &Path, workshop: &Workshop) -> Vec<String> {
    let rules = fs::read(product.with_extension("d")).unwrap_or_default();
    let Ok(top) = workshop.sources().canonicalize() else { return Vec::new() };
    let mut sources = Vec::new();
    for word in words(&String::from_utf8_lossy(&rules)) {
        if let Ok(path) = fs::canonicalize(word)
            && let Ok(name) = path.strip_prefix(&top)
        {
            sources.push(slashed(name));
        }
    }
    sources
}

fn words(rules: &str) -> Vec<String> {
    // No path has a NUL, so it can stand for an escaped space while the words are split.
    let text = rules.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    text.split_ascii_whitespace().map(|word| word.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_are_undone_and_a_windows_path_is_kept() {
        let words = super::words("a.o: /tp\\ \\#1/$$.c \\\r\n C:\\tp\\a.h\n");
        assert_eq!(words, ["a.o:", "/tp #1/$.c", "\\", "C:\\tp\\a.h"]);
    }
}
