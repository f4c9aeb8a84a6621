//! The temporary folder in which a submission is built and run.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::judge::language::Language;
use crate::judge::run::{Ending, Isolation, Limits, Program, Run, Runner};
use crate::system::interrupt::{self, Hold};
use crate::system::{Failure, Result, Text, scratch};

/// The limits of one call of a compiler.
const COMPILING: Limits = Limits { time: Duration::from_secs(20), memory: 4 << 30 };
const MOST_TOOL_OUTPUT: u64 = 64 << 20;
/// The folder of the sources. Python may import it as a package, so its name is a plain word.
const SOURCES: &str = "submission";
/// The folder of all that is built, among the sources. No hidden file is copied, so it is free.
const PRODUCTS: &str = ".built";

/// A line of a compiler or a linker reports an error if it has one of these.
const ERROR_MARKS: [&str; 4] = ["error:", "error[", "undefined reference", "multiple definition"];
/// With one of these, it is the machine that has stopped the compiler.
const MACHINE_MARKS: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
    "virtual memory exhausted",
    "out of memory allocating",
];

pub struct Workshop<'a> {
    pub runner: &'a Runner,
    /// The limits of the programs that are built here.
    pub limits: Limits,
    /// The languages in which a trivial program has been seen to work.
    pub working_languages: RefCell<Vec<Language>>,
    sources: PathBuf,
    products_made: Cell<u32>,
    folder: TempDir,
    /// Ctrl-C waits until the folder has been removed. Fields are dropped in order, so it is last.
    _hold: Hold,
}

/// What a compiler says when it builds nothing.
#[derive(Default)]
pub struct Refusal {
    pub first_error: String,
    /// All of its standard error.
    pub lines: Vec<String>,
}

impl<'a> Workshop<'a> {
    pub fn new(runner: &'a Runner, limits: Limits) -> Result<Self> {
        let hold = interrupt::hold();
        let folder = TempDir::new().map_err(scratch::failure)?;
        let sources = folder.path().join(SOURCES);
        fs::create_dir_all(sources.join(PRODUCTS)).map_err(scratch::failure)?;
        Ok(Self {
            runner,
            limits,
            working_languages: RefCell::default(),
            sources,
            products_made: Cell::new(0),
            folder,
            _hold: hold,
        })
    }

    /// The folder of the sources.
    pub fn sources(&self) -> &Path {
        &self.sources
    }

    /// The path of one of the submission's files or folders.
    pub fn source(&self, name: &str) -> PathBuf {
        let mut path = self.sources.clone();
        path.extend(name.split_terminator('/'));
        path
    }

    /// A path that nothing has yet, for something that is built.
    pub fn new_product(&self, extension: &str) -> PathBuf {
        let number = self.products_made.get() + 1;
        self.products_made.set(number);
        self.sources.join(PRODUCTS).join(number.to_string()).with_extension(extension)
    }

    /// Writes a file of our own in a new folder, and returns that folder.
    pub fn new_folder_with(&self, name: &str, text: &str) -> Result<PathBuf> {
        let folder = self.new_product("");
        let path = folder.join(name);
        let write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(&path, text)
        };
        write().map_err(scratch::failure)?;
        Ok(folder)
    }

    /// The program that runs a `command` with these `limits`, apart from the user's settings.
    pub fn program(&self, command: &Command, limits: Limits) -> Program {
        let mut words = vec![command.get_program().to_owned()];
        words.extend(command.get_args().map(OsString::from));
        let variables =
            command.get_envs().filter_map(|(name, value)| Some((name.into(), value?.into())));
        let isolation = Isolation {
            scratch: self.folder.path().into(),
            sources: self.sources.clone().into(),
            variables: variables.collect(),
        };
        Program { command: words, limits, isolation: Some(isolation) }
    }

    /// Runs a compiler or one of its tools. It fails if the machine does not let that work.
    pub fn run_tool(&self, command: &Command, input: &str) -> Result<Run> {
        let program = self.program(command, COMPILING);
        let run = self.runner.run(&program, &Text::of(input.as_bytes())?, MOST_TOOL_OUTPUT)?;
        if run.ending != Ending::Finished
            && let Some(line) = line_with(&MACHINE_MARKS, &run.stderr)
        {
            return Err(Failure::Trouble(format!("this machine stopped the compiler: {line}")));
        }
        Ok(run)
    }

    /// Runs a compiler, and returns its refusal if there is one.
    pub fn compile(&self, command: &Command) -> Result<Option<Refusal>> {
        Ok(Refusal::of(&self.run_tool(command, "")?))
    }
}

impl Refusal {
    pub fn of(run: &Run) -> Option<Self> {
        let first_error = match &run.ending {
            Ending::Finished => return None,
            Ending::Crashed(status) => {
                match line_with(&ERROR_MARKS, &run.stderr).or(run.stderr.last()) {
                    Some(line) => line.trim().into(),
                    None => format!("the compiler failed ({status})"),
                }
            }
            Ending::TimedOut | Ending::Waited => {
                format!("compiling took more than {:?}", COMPILING.time)
            }
            Ending::OutOfMemory | Ending::OutOfStack => "the compiler used too much memory".into(),
            Ending::Flooded => "the compiler printed too much".into(),
        };
        Some(Self { first_error, lines: run.stderr.clone() })
    }

    /// Returns true if any line has one of the `marks`.
    pub fn mentions(&self, marks: &[&str]) -> bool {
        line_with(marks, &self.lines).is_some()
    }
}

fn line_with<'a>(marks: &[&str], lines: &'a [String]) -> Option<&'a String> {
    lines.iter().find(|line| marks.iter().any(|mark| line.contains(mark)))
}
