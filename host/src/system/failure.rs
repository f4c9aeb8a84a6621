//! How a run ends early: with what message and what status.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write, stderr};
use std::path::Path;

use super::progress;
use super::streams::Blocking;
use super::visible::visible;

/// The command's exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// The input, or the solution under test, is at fault.
    Fault = 1,
    /// The call was wrong, or a read or a write failed.
    Trouble = 2,
}

#[derive(Debug)]
pub enum Failure {
    /// An input breaks the rules of its format.
    FaultyInput(String),
    /// The call was wrong, or the system has refused something.
    Trouble(String),
    /// A temporary file cannot be used, which says nothing of any input, test or solution.
    Scratch(String),
    /// Nobody reads the output any more, as after `| head`.
    ClosedPipe,
    /// A signal has come, and the command will die of it once it has finished what it can.
    Interrupted,
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FaultyInput(message) | Self::Trouble(message) | Self::Scratch(message) => message,
            Self::ClosedPipe => "nothing reads the output",
            Self::Interrupted => "interrupted",
        })
    }
}

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn reading(name: impl Display, error: io::Error) -> Self {
        Self::Trouble(format!("cannot read {name}: {error}"))
    }

    pub fn writing(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Trouble(format!("cannot write the output: {error}")),
        }
    }

    pub fn saving(path: &Path, error: io::Error) -> Self {
        Self::Trouble(format!("cannot write {}: {error}", path.display()))
    }

    /// Says what went wrong, and returns the status.
    pub fn report(&self) -> Exit {
        let exit = match self {
            Self::ClosedPipe => return Exit::Success,
            Self::FaultyInput(_) => Exit::Fault,
            Self::Trouble(_) | Self::Scratch(_) | Self::Interrupted => Exit::Trouble,
        };
        say(self);
        exit
    }
}

/// Writes a line to standard error. Control characters are escaped, since a file's name may have
/// them. A failed write is ignored, as there is nowhere left to report it.
pub fn say(message: impl Display) {
    let line = format!("decifra: {}\n", visible(message.to_string().as_bytes()));
    _ = progress::suspend(|| standard_error().write_all(line.as_bytes()));
}

pub fn standard_error() -> impl Write {
    Blocking::new(stderr())
}
