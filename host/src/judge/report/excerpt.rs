//! Shows the part of a text that matters, however large the text is.

use std::io::{self, BufRead, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::judge::compare::Spot;
use crate::system::visible;

/// The most lines that are shown of an input, and of an output.
const INPUT_LINES: usize = 20;
const OUTPUT_LINES: usize = 3;

/// Where an excerpt starts, and how it is shown.
#[derive(Clone, Copy)]
pub struct View {
    lines: usize,
    /// The byte that must be seen.
    focus: Spot,
    width: usize,
    highlight: Style,
    shows_cr: bool,
}

impl View {
    pub fn start() -> Self {
        Self { lines: INPUT_LINES, width: 2000, ..Self::around(Spot::default(), false, false) }
    }

    pub fn around(focus: Spot, is_coloured: bool, shows_cr: bool) -> Self {
        let highlight =
            if is_coloured { AnsiColor::Red.on_default().invert() } else { Style::new() };
        Self { lines: OUTPUT_LINES, focus, width: 72, highlight, shows_cr }
    }
}

pub fn excerpt(
    title: &str,
    mut text: impl BufRead,
    view: View,
    output: &mut dyn Write,
) -> io::Result<()> {
    let first_line = view.focus.line.saturating_sub(OUTPUT_LINES / 2);
    match first_line {
        _ if text.fill_buf()?.is_empty() => return writeln!(output, "\n{title}: none"),
        0 => writeln!(output, "\n{title}:")?,
        line => writeln!(output, "\n{title}, from line {}:", line + 1)?,
    }
    let mut line = Vec::new();
    for number in 0..first_line + view.lines {
        line.clear();
        if text.read_until(b'\n', &mut line)? > 0 && number >= first_line {
            let focus = (number == view.focus.line).then_some(view.focus.column);
            write_line(&line, focus, view, output)?;
        }
    }
    match text.split(b'\n').try_fold(0, |count, line| line.map(|_| count + 1))? {
        0 => Ok(()),
        more => writeln!(output, "... ({more} more lines)"),
    }
}

fn write_line(
    whole: &[u8],
    focus: Option<usize>,
    view: View,
    output: &mut dyn Write,
) -> io::Result<()> {
    let line = whole.strip_suffix(b"\n").unwrap_or(whole);
    let line = line.strip_suffix(b"\r").filter(|_| !view.shows_cr).unwrap_or(line);
    let cut = focus.filter(|_| line.len() > view.width);
    let start = cut.map_or(0, |column| column.saturating_sub(view.width / 2)).min(line.len());
    let end = line.len().min(start + view.width);
    if start > 0 {
        write!(output, "(from column {}) ...", start + 1)?;
    }
    // Spaces at the end of a line could not be seen.
    let text_end = line.trim_ascii_end().len();
    let show = |from: usize, to: usize| {
        let middle = text_end.clamp(from, to);
        visible(&line[from..middle]) + &visible(&line[middle..to]).replace(' ', "␣")
    };
    match focus.filter(|_| !view.highlight.is_plain()) {
        None => write!(output, "{}", show(start, end))?,
        Some(column) => {
            let style = view.highlight;
            let at = column.clamp(start, end);
            let length = line[at..end].iter().take_while(|byte| !byte.is_ascii()).count().max(1);
            let after = end.min(at + length);
            // Where something is missing, a coloured space stands for it.
            let marked = if at == end { " ".into() } else { show(at, after) };
            write!(output, "{}{style}{marked}{style:#}{}", show(start, at), show(after, end))?;
        }
    }
    if end < line.len() {
        write!(output, "... (this line has {} bytes)", line.len())?;
    } else if !whole.ends_with(b"\n") {
        write!(output, "  (no line end)")?;
    }
    writeln!(output)
}

/// Shows the first and the last `lines`, in the `room` that is left on the screen if that is enough.
pub fn both_ends(
    title: &str,
    lines: &[String],
    room: usize,
    output: &mut dyn Write,
) -> io::Result<()> {
    // The title takes two lines of the room.
    let shown = room.saturating_sub(2).max(5);
    let mut lines: Vec<_> = lines.iter().map(String::as_str).collect();
    if let left_out @ 1.. = lines.len().saturating_sub(shown) {
        lines.splice(shown / 2..=shown / 2 + left_out, ["..."]);
    }
    writeln!(output, "\n{title}:\n{}", lines.join("\n"))
}
