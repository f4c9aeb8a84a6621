//! Where the report is shown.

use std::io::{self, Write};

use anstream::ColorChoice;

use super::failure::{Failure, Result, standard_error};
use super::{output::Output, progress};

#[derive(Clone, Copy)]
pub enum Screen {
    Stdout,
    Stderr,
}

impl Screen {
    /// A closed pipe is no failure: the status is the verdict, whether or not anyone
    /// reads the report.
    pub fn show(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let shown = progress::suspend(|| match self {
            Self::Stdout => Output::buffered(|output| write(output).map_err(Failure::writing)),
            Self::Stderr => write(&mut standard_error()).map_err(Failure::writing),
        });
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
