//! How a run ends early: with what message and what status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write, stderr};
use std::path::Path;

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
    /// All that went wrong has been said, and this is the status.
    Reported(u8),
    /// A signal has come, and the command will die of it once it has finished what it can.
    Interrupted,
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

    /// Says what went wrong, and returns the status.
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            Self::Fault(message) => (message, 1),
            Self::Trouble(message) => (message, 2),
            Self::ClosedPipe => return 0,
            Self::Reported(status) => return status,
            Self::Interrupted => ("interrupted".into(), 2),
        };
        say(message);
        status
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
