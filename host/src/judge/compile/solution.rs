//! A solution that is ready to run: a command as it was given, or sources that have been built.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use super::sources::Sources;
use super::workshop::Workshop;
use super::{c, java};
use crate::judge::language::Language;
use crate::judge::run::{Limits, Program, Runner, check_script};
use crate::system::Result;

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };
/// It says what a compiler would of a syntax error, on one line.
const CHECK_PYTHON: &str = "import sys
try: compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except SyntaxError as it: sys.exit(f'{it.filename}:{it.lineno}: error: {it.msg}')";

const RUSTC: &[&str] = &[
    "rustc",
    "-O",
    "-Awarnings",
    "--edition=2021",
    "--error-format=short",
    "--crate-name=solution",
    #[cfg(all(windows, target_env = "msvc"))]
    "-Clink-arg=/STACK:268435456",
    #[cfg(all(windows, not(target_env = "msvc")))]
    "-Clink-arg=-Wl,--stack,268435456",
];

pub struct Solution<'a> {
    pub program: Program,
    /// The same with sanitizers, if it is in C or C++ and the compiler has them.
    pub checked: Option<Program>,
    pub runner: &'a Runner,
    _workshop: Option<Workshop<'a>>,
}

impl<'a> Solution<'a> {
    pub fn command(words: &[OsString], limits: Limits, runner: &'a Runner) -> Result<Self> {
        check_script(&words[0])?;
        let program = Program { command: words.into(), folder: None, limits };
        Ok(Self { program, checked: None, runner, _workshop: None })
    }

    /// Builds a copy of the sources in a temporary folder, where it is also run. If they do not
    /// compile, the failure is a `Fault` with their first error.
    pub fn build(sources: &Sources, limits: Limits, runner: &'a Runner) -> Result<Self> {
        let workshop = Workshop::new(runner)?;
        let built = |name, limits| workshop.program(&[workshop.path().join(name)], limits);
        let copy = || -> Result<Vec<_>, _> {
            sources.files.iter().map(|file| workshop.add(&file.name, &file.bytes)).collect()
        };
        let (program, has_sanitizers) = match sources.language {
            Language::C | Language::Cpp => (built(c::PLAIN, limits), c::build(sources, &workshop)?),
            Language::Java => (java::build(sources, &workshop, limits)?, false),
            Language::Python => {
                let start = &copy()?[0];
                workshop.compile(&[PYTHON, "-c", CHECK_PYTHON, start])?;
                (workshop.program(&[PYTHON, start], limits), false)
            }
            Language::Rust => {
                workshop.compile(&[RUSTC, &[&copy()?[0], "-o", c::PLAIN]].concat())?;
                (built(c::PLAIN, limits), false)
            }
        };
        // Only a sanitizer's findings count, so its cost must not stop it early.
        let lenient = Limits { time: 4 * limits.time, memory: limits.memory + (1 << 30) };
        let checked = has_sanitizers.then(|| built(c::CHECKED, lenient));
        Ok(Self { program, checked, runner, _workshop: Some(workshop) })
    }
}

/// The files that a command may use: its words, the words of any script in it, and its program.
pub fn named_files(command: &[OsString]) -> BTreeSet<PathBuf> {
    let is_break = |it: char| it.is_whitespace() || "'\"=;&|<>()".contains(it);
    let texts = command.iter().filter_map(|word| word.to_str());
    let parts = texts.flat_map(|text| text.split(is_break).chain(text.split(['\'', '"'])));
    let folders = env::var_os("PATH").unwrap_or_default();
    let program =
        env::split_paths(&folders).filter_map(|folder| Some(folder.join(command.first()?)));
    let paths = command.iter().map(PathBuf::from).chain(parts.map(PathBuf::from)).chain(program);
    paths.filter(|path| path.is_file()).collect()
}
