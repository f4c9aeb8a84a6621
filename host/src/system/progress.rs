//! The line that shows how far a long job has come.
//!
//! indicatif would draw it too, but it links the maths library, whose loading slows every start.

use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use console::{Term, truncate_str};

const BAR_WIDTH: usize = 20;
const BETWEEN_MOVES: Duration = Duration::from_millis(50);

/// It is a static because the screen is one: whatever writes there must first take this line away.
static LINE: Mutex<Line> = Mutex::new(Line { bar: None, text: String::new(), drawn: None });

struct Line {
    bar: Option<Bar>,
    text: String,
    /// When it was drawn, if it is on the screen.
    drawn: Option<Instant>,
}

struct Bar {
    name: String,
    steps: usize,
    steps_done: usize,
}

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Line {
    /// It is drawn on standard error, and only if that is a terminal that can erase it again.
    fn draw(&mut self) {
        let screen = Term::stderr();
        if !screen.is_term() || console::is_dumb() {
            return;
        }
        let mut text = self.text.clone();
        if let Some(Bar { name, steps, steps_done }) = &self.bar {
            let full = "█".repeat(BAR_WIDTH * steps_done / steps.max(&1));
            text = format!("{full:░<BAR_WIDTH$} {steps_done}/{steps} {name} {text}");
        }
        // A line that wraps could not be erased.
        let (_, columns) = screen.size();
        self.erase();
        _ = screen.write_str(&truncate_str(&text, usize::from(columns).saturating_sub(1), ""));
        self.drawn = Some(Instant::now());
    }

    /// Returns true if it was on the screen.
    fn erase(&mut self) -> bool {
        let was_drawn = self.drawn.take().is_some();
        if was_drawn {
            _ = Term::stderr().clear_line();
        }
        was_drawn
    }
}

pub fn show(progress: impl Display) {
    let mut line = line();
    line.text = progress.to_string();
    line.draw();
}

/// Puts a bar of so many `steps`, and the `name` of what is being worked on, in front of the
/// progress.
pub fn start_bar(steps: usize, name: String) {
    line().bar = Some(Bar { name, steps, steps_done: 0 });
}

/// This may be called thousands of times a second, so it draws only so often.
pub fn move_bar(steps_done: usize) {
    let mut line = line();
    if let Some(bar) = &mut line.bar {
        bar.steps_done = steps_done;
    }
    if line.drawn.is_none_or(|drawn| drawn.elapsed() > BETWEEN_MOVES) {
        line.draw();
    }
}

/// Takes the progress off the screen, until there is more to show.
pub fn end() {
    line().erase();
}

/// Takes the progress off the screen while `job` writes there.
pub fn suspend<T>(job: impl FnOnce() -> T) -> T {
    let was_drawn = line().erase();
    let result = job();
    if was_drawn {
        line().draw();
    }
    result
}
