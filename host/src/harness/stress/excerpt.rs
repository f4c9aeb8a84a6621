//! Shows the part of a text that matters, however large the text is.

use std::io::{self, Write};

use crate::visible::visible;

/// The most lines that are shown.
pub const LINES: usize = 20;

/// Where an excerpt starts, and how wide it is.
#[derive(Clone, Copy)]
pub struct Window {
    pub first_line: usize,
    /// The line and the byte that must be seen, both from 0.
    pub focus: (usize, usize),
    pub width: usize,
}

impl Window {
    pub const START: Self = Self { first_line: 0, focus: (0, 0), width: 2000 };

    pub fn around(focus: (usize, usize)) -> Self {
        Self { first_line: focus.0.saturating_sub(LINES / 2), focus, width: 72 }
    }
}

pub fn excerpt(title: &str, text: &[u8], window: Window, output: &mut dyn Write) -> io::Result<()> {
    match window.first_line {
        _ if text.is_empty() => return writeln!(output, "\n{title}: none"),
        0 => writeln!(output, "\n{title}:")?,
        line => writeln!(output, "\n{title}, from line {}:", line + 1)?,
    }
    let lines = text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    let mut lines = lines.enumerate().skip(window.first_line);
    for (number, line) in lines.by_ref().take(LINES) {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let is_cut = number == window.focus.0 && line.len() > window.width;
        let start = if is_cut { window.focus.1.saturating_sub(window.width / 2) } else { 0 };
        let (start, end) = (start.min(line.len()), line.len().min(start + window.width));
        if start > 0 {
            write!(output, "(from column {}) ...", start + 1)?;
        }
        write!(output, "{}", visible(&line[start..end]))?;
        match line.len() - end {
            0 => writeln!(output)?,
            more => writeln!(output, "... ({more} more bytes)")?,
        }
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(output, "... ({more} more lines)"),
    }
}
