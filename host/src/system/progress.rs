//! The line that shows how far a long job has come.

use std::fmt::Display;
use std::sync::OnceLock;

use indicatif::{ProgressBar, ProgressStyle};

/// It is drawn on standard error, and only if that is a terminal.
static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

fn bar() -> &'static ProgressBar {
    PROGRESS.get_or_init(|| ProgressBar::no_length().with_style(style("{wide_msg}")))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

pub fn show(progress: impl Display) {
    bar().set_message(progress.to_string());
    // The library draws only so often, and a long run may come before the next message.
    bar().force_draw();
}

/// Puts a bar, and the `name` of what is being worked on, in front of the progress.
pub fn show_bar(done: usize, all: usize, name: String) {
    bar().set_style(style("{bar:20} {pos}/{len} {prefix}: {wide_msg}"));
    bar().set_length(all as u64);
    bar().set_position(done as u64);
    bar().set_prefix(name);
}

/// Takes the progress off the screen for good.
pub fn end() {
    PROGRESS.get().inspect(|bar| bar.finish_and_clear());
}

/// Takes the progress off the screen while `job` writes there.
pub fn suspend<T>(job: impl FnOnce() -> T) -> T {
    if let Some(bar) = PROGRESS.get() { bar.suspend(job) } else { job() }
}
