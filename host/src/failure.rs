//! How a run ends early: with what message and what status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write, stderr};
use std::path::Path;
use std::process::ExitCode;

use crate::streams::Blocking;
use crate::visible::visible;

#[derive(Debug)]
pub enum Failure {
    /// The input, or the solution under test, is at fault. Status 1.
    Fault(String),
    /// The call was wrong, or a read or a write failed. Status 2.
    Trouble(String),
    /// Nobody reads the output any more, as after `| head`. Status 0.
    ClosedPipe,
}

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

    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Fault(message) => (message, 1),
            Self::Trouble(message) => (message, 2),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        say(message);
        status.into()
    }
}

/// Writes a line to standard error. Control characters are escaped, since a file's name may have
/// them. A failed write is ignored, as there is nowhere left to report it.
pub fn say(message: impl Display) {
    let line = format!("decifra: {}\n", visible(message.to_string().as_bytes()));
    _ = standard_error().write_all(line.as_bytes());
}

pub fn standard_error() -> impl Write {
    Blocking::new(stderr())
}
