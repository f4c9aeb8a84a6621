//! Where the report and the progress are shown.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::LazyLock;

use anstream::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, say, standard_error};
use super::output::Output;

#[derive(Clone, Copy)]
pub enum Screen {
    Stdout,
    Stderr,
}

impl Screen {
    /// A closed pipe is no failure: the status is the verdict, whether or not anyone
    /// reads the report.
    pub fn show(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let shown = PROGRESS.suspend(|| match self {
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

/// It is drawn on standard error, and only if that is a terminal.
static PROGRESS: LazyLock<ProgressBar> =
    LazyLock::new(|| ProgressBar::no_length().with_style(style("{wide_msg}")));

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

pub fn show_progress(progress: impl Display) {
    PROGRESS.set_message(progress.to_string());
    // The library draws only so often, and a long run may come before the next message.
    PROGRESS.force_draw();
}

/// Puts a bar, and the `name` of what is being worked on, in front of the progress.
pub fn show_bar(done: usize, all: usize, name: String) {
    PROGRESS.set_style(style("{bar:20} {pos}/{len} {prefix}: {wide_msg}"));
    PROGRESS.set_length(all as u64);
    PROGRESS.set_position(done as u64);
    PROGRESS.set_prefix(name);
}

/// Takes the progress off the screen for good.
pub fn end_progress() {
    PROGRESS.finish_and_clear();
}

/// Says something while the progress is on the screen.
pub fn say_meanwhile(message: impl Display) {
    PROGRESS.suspend(|| say(message));
}
