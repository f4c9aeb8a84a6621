//! The line that shows how far a long job has come.

use std::fmt::Display;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

/// It is drawn on standard error, and only if that is a terminal. It is a static because the screen
/// is one: whatever writes a message there must first take this line away.
static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

fn line() -> &'static ProgressBar {
    PROGRESS.get_or_init(|| ProgressBar::no_length().with_style(style("{wide_msg}")))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

pub fn show(progress: impl Display) {
    line().set_message(progress.to_string());
    // The library draws only so often, and a long run may come before the next message.
    line().force_draw();
}

/// Puts a bar of so many `steps`, and the `name` of what is being worked on, in front of the
/// progress.
pub fn start_bar(steps: usize, name: String) {
    line().set_style(style("{bar:20} {pos}/{len} {prefix} {wide_msg}"));
    line().set_length(steps as u64);
    line().set_prefix(name);
    line().reset();
}

pub fn move_bar(steps_done: usize) {
    line().set_position(steps_done as u64);
}

/// Takes the progress off the screen, until a new bar is started.
pub fn end() {
    if let Some(line) = PROGRESS.get() {
        line.finish_and_clear();
    }
}

/// Takes the progress off the screen while `job` writes there.
pub fn suspend<T>(job: impl FnOnce() -> T) -> T {
    match PROGRESS.get() {
        Some(line) => line.suspend(job),
        None => job(),
    }
}
