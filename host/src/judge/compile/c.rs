//! Builds C and C++, so that the result does not depend on the compiler's own defaults.

use std::env;
use std::path::{self, Path};

use super::sources::Sources;
use super::workshop::Workshop;
use crate::judge::language::Language;
use crate::system::{Failure, Result, scratch};

/// The programs that are built. Windows needs the extension, and no other system minds it.
pub const PLAIN: &str = "plain.exe";
pub const CHECKED: &str = "checked.exe";

const FLAGS: &[&str] = &[
    "-O2",
    "-w",
    "-DONLINE_JUDGE",
    "-fsigned-char",
    #[cfg(windows)]
    "-Wl,--stack,268435456",
];
/// GCC 10 and 14 made errors of what older judges still accept.
const C: &str = "-xc -std=gnu17 -fcommon -Wno-implicit-function-declaration -Wno-implicit-int \
    -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-mismatch";
/// These are tried in turn. In older libraries, nearly every header brought `stdint.h` with it.
const CPP: [&str; 3] = [
    "-xc++ -std=gnu++17 -include stdint.h",
    "-xc++ -std=gnu++20 -include stdint.h",
    "-xc++ -std=gnu++11",
];
/// AddressSanitizer cannot guard a global array that is a common symbol.
const SANITIZERS: &[&str] = &["-O1", "-g", "-fno-common", "-fsanitize=address,undefined"];

/// Builds `PLAIN`, and returns true if `CHECKED`, with sanitizers, could be built too.
pub fn build(sources: &Sources, workshop: &Workshop) -> Result<bool> {
    let (chosen, dialects) = match sources.language {
        Language::C => (compiler("CC", "cc", "gcc")?, &[C][..]),
        _ => (compiler("CXX", "c++", "g++")?, &CPP[..]),
    };
    let chosen: Vec<_> = chosen.iter().map(String::as_str).collect();
    // Of two flags the later one wins, so the user's go after ours.
    let (compiler, own_flags) =
        chosen.split_at(chosen.iter().take_while(|word| !word.starts_with('-')).count());
    let inputs = copy(sources, workshop)?;
    let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
    let compile = |dialect: &str, more: &[&str], program| {
        let ours = [FLAGS, &Vec::from_iter(dialect.split(' ')), more].concat();
        workshop.compile(&[compiler, &ours, own_flags, &inputs, &["-o", program, "-lm"]].concat())
    };
    let mut first_error = None;
    for dialect in dialects {
        match compile(dialect, &[], PLAIN) {
            Ok(()) => return Ok(compile(dialect, SANITIZERS, CHECKED).is_ok()),
            Err(Failure::Fault(error)) => _ = first_error.get_or_insert(error),
            Err(failure) => return Err(failure),
        }
    }
    Err(Failure::Fault(first_error.unwrap_or_default()))
}

/// The words of the compiler that `variable` names, or else the system's usual one.
fn compiler(variable: &str, on_unix: &str, on_windows: &str) -> Result<Vec<String>> {
    let chosen = env::var(variable).unwrap_or_default();
    let mut words: Vec<_> = chosen.split_whitespace().map(String::from).collect();
    if words.first().is_none_or(|word| word.starts_with('-')) {
        words.insert(0, if cfg!(windows) { on_windows } else { on_unix }.into());
    }
    // A relative path would mean something else in the temporary folder.
    if Path::new(&words[0]).components().count() > 1 {
        words[0] = path::absolute(&words[0]).map_err(scratch::failure)?.display().to_string();
    }
    Ok(words)
}

/// Copies the files, and returns the arguments that lead the compiler to them.
fn copy(sources: &Sources, workshop: &Workshop) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    for file in &sources.files {
        let path = workshop.add(&file.name, &file.bytes)?;
        let quoted = format!("\"{}\"", file.name.rsplit('/').next().unwrap_or_default());
        let includes = |line: &str| line.contains("#include") && line.contains(&quoted);
        let is_included = sources.files.iter().any(|other| other.text().lines().any(includes));
        // A source file that is included, like a header, must not be compiled a second time.
        let is_compiled = arguments.is_empty() || (file.language().is_some() && !is_included);
        arguments.push(if is_compiled { path } else { format!("-iquote./{}", file.folder()) });
    }
    Ok(arguments)
}
