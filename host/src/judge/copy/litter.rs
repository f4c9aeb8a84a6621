//! What a submission has that is not the student's work.

use std::path::Path;

use crate::system::folder::is_hidden;

/// Returns true for a file or a folder that is not copied. `has_file` says what is in a folder.
pub fn is_litter(path: &Path, has_file: impl Fn(&str) -> bool) -> bool {
    // Eclipse adds this file unasked. With it, `javac` wants a module, which no judge builds.
    is_hidden(path) || path.ends_with("module-info.java") || is_generated(has_file)
}

/// Returns true for a folder that a tool has marked as its own.
fn is_generated(has_file: impl Fn(&str) -> bool) -> bool {
    // After `cmake .`, the mark is in the student's own folder, beside the project's description.
    let is_cmakes = has_file("CMakeCache.txt") && !has_file("CMakeLists.txt");
    is_cmakes || has_file("pyvenv.cfg") || has_file("CACHEDIR.TAG")
}
