//! Calls a compiler or one of its tools, and reads what it says.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

use super::workshop::Workshop;
use crate::judge::run::{Ending, Limits, Run};
use crate::system::{Failure, Result, Text};

/// The limits of one call.
const LIMITS: Limits = Limits { time: Duration::from_secs(20), memory: 4 << 30 };
const MOST_OUTPUT: u64 = 64 << 20;
/// A line of a compiler or a linker reports an error if it has one of these.
const ERROR_MARKS: [&str; 4] = ["error:", "error[", "undefined reference", "multiple definition"];

/// How an attempt to build something has ended.
pub enum Build<T = ()> {
    Built(T),
    Refused(Refusal),
}

/// What a compiler says when it builds nothing.
pub struct Refusal {
    pub first_error: String,
    /// All of its standard error.
    pub lines: Vec<String>,
}

impl Workshop<'_> {
    /// Runs a tool on the submission, apart from the user's settings.
    pub fn run_tool(&self, command: &Command, input: &str) -> Result<Run> {
        self.run(&self.tool(command, LIMITS), &Text::of(input.as_bytes())?, MOST_OUTPUT)
    }

    pub fn compile(&self, command: &Command) -> Result<Build> {
        Ok(Build::of(&self.run_tool(command, "")?))
    }

    /// Runs a tool that only reads what was built, and returns its output.
    pub fn inspect(&self, command: &Command) -> Result<String> {
        succeeded(command, self.run_tool(command, "")?)?.stdout.to_string_lossy()
    }

    /// Asks a tool where it really is. That needs the user's own environment, since the command
    /// may be the stand-in of a version manager, such as rustup or pyenv. No student's file is read.
    pub fn ask_toolchain(&self, command: &Command) -> Result<Run> {
        let mut program = self.tool(command, LIMITS);
        program.isolation = None;
        program.folder = Some(self.neutral_folder().into());
        succeeded(command, self.runner.run(&program, &Text::of(b"")?, MOST_OUTPUT)?)
    }
}

fn succeeded(command: &Command, run: Run) -> Result<Run> {
    let Build::Refused(refusal) = Build::of(&run) else { return Ok(run) };
    let tool = command.get_program().display();
    Err(Failure::Trouble(format!("{tool} does not work: {}", refusal.first_error)))
}

/// What `find` returns, which is called only until it has succeeded once.
pub fn found_once<T>(known: &OnceLock<T>, find: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(found) = known.get() {
        return Ok(found);
    }
    let found = find()?;
    Ok(known.get_or_init(|| found))
}

/// The tool of this `name` in an installation's `home`, or else the one on the `PATH`.
pub fn installed(home: &Path, name: &str) -> PathBuf {
    let path = home.join("bin").join(name).with_extension(EXE_EXTENSION);
    if path.is_file() { path } else { name.into() }
}

impl Build {
    pub fn of(run: &Run) -> Self {
        let first_error = match &run.ending {
            Ending::Finished => return Self::Built(()),
            Ending::Crashed(status) => {
                match line_with(&ERROR_MARKS, &run.stderr).or(run.stderr.last()) {
                    Some(line) => line.trim().into(),
                    None => format!("the compiler failed ({status})"),
                }
            }
            Ending::TimedOut | Ending::Waited => {
                format!("compiling took more than {:?}", LIMITS.time)
            }
            Ending::OutOfMemory | Ending::OutOfStack => "the compiler used too much memory".into(),
            Ending::Flooded => "the compiler printed too much".into(),
        };
        Self::Refused(Refusal { first_error, lines: run.stderr.clone() })
    }
}

impl Refusal {
    /// Returns true if any line has one of the `marks`.
    pub fn mentions(&self, marks: &[&str]) -> bool {
        line_with(marks, &self.lines).is_some()
    }
}

fn line_with<'a>(marks: &[&str], lines: &'a [String]) -> Option<&'a String> {
    lines.iter().find(|line| marks.iter().any(|mark| line.contains(mark)))
}
