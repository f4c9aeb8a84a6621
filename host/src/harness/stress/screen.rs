//! Where the report and the progress are shown.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write, stderr};

use anstream::ColorChoice;

use crate::failure::{Failure, standard_error};
use crate::output::Output;

#[derive(Clone, Copy)]
pub enum Screen {
    Stdout,
    Stderr,
}

impl Screen {
    /// A closed pipe is no failure: the status is the verdict, whether or not anyone
    /// reads the report.
    pub fn show(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let shown = match self {
            Self::Stdout => Output::buffered(|output| write(output).map_err(Failure::writing)),
            Self::Stderr => write(&mut standard_error()).map_err(Failure::writing),
        };
        if matches!(shown, Err(Failure::ClosedPipe)) { Ok(()) } else { shown }
    }

    /// anstream honours `NO_COLOR`, and turns a Windows console's colours on.
    pub fn is_coloured(self) -> bool {
        let choice = match self {
            Self::Stdout => anstream::stdout().current_choice(),
            Self::Stderr => anstream::stderr().current_choice(),
        };
        choice == ColorChoice::AlwaysAnsi
    }
}

/// Replaces the terminal's last line.
pub fn show_progress(progress: impl Display) {
    if stderr().is_terminal() {
        _ = stderr().write_all(format!("\r{:60}\r{progress}", "").as_bytes());
    }
}
