//! Shows the part of a text that matters, however large the text is.

use std::io::{self, BufRead, Write};
use std::ops::Range;

use anstyle::{AnsiColor, Style};

use crate::judge::compare::Spot;
use crate::system::visible;

/// The most lines that are shown of an input, and the most bytes of each.
const INPUT_LINES: usize = 20;
const INPUT_WIDTH: usize = 2000;
/// The most lines that are shown of an output, and the most bytes of each.
const OUTPUT_LINES: usize = 3;
const OUTPUT_WIDTH: usize = 72;
const HIGHLIGHT: Style = AnsiColor::Red.on_default().invert();

/// Where an excerpt starts, and how it is shown.
#[derive(Clone, Copy)]
pub struct View {
    lines: usize,
    width: usize,
    /// The byte that must be seen.
    focus: Spot,
    colours_focus: bool,
    /// Whether the CR of a CRLF is shown, as it must be where every byte counts.
    pub shows_cr: bool,
}

impl View {
    /// The start of an input.
    pub fn start() -> Self {
        Self { lines: INPUT_LINES, width: INPUT_WIDTH, ..Self::around(Spot::default()) }
    }

    /// A few lines of an output.
    pub fn around(focus: Spot) -> Self {
        Self {
            lines: OUTPUT_LINES,
            width: OUTPUT_WIDTH,
            focus,
            colours_focus: false,
            shows_cr: false,
        }
    }

    pub fn coloured_if(self, is_coloured: bool) -> Self {
        Self { colours_focus: is_coloured, ..self }
    }
}

pub fn excerpt(
    title: &str,
    mut text: impl BufRead,
    view: View,
    output: &mut dyn Write,
) -> io::Result<()> {
    if text.fill_buf()?.is_empty() {
        return writeln!(output, "\n{title}: none");
    }
    let first_line = view.focus.line.saturating_sub(OUTPUT_LINES / 2);
    if first_line == 0 {
        writeln!(output, "\n{title}:")?;
    } else {
        writeln!(output, "\n{title}, from line {}:", first_line + 1)?;
    }
    let mut line = Vec::new();
    for number in 0..first_line + view.lines {
        line.clear();
        text.read_until(b'\n', &mut line)?;
        if number >= first_line && !line.is_empty() {
            let focus = (number == view.focus.line).then_some(view.focus.column);
            write_line(&line, focus, view, output)?;
        }
    }
    let mut more_lines = 0;
    while text.skip_until(b'\n')? > 0 {
        more_lines += 1;
    }
    if more_lines > 0 {
        writeln!(output, "... ({more_lines} more lines)")?;
    }
    Ok(())
}

/// The `whole` line has its line end. There is a `focus` if the byte that must be seen is in it.
fn write_line(
    whole: &[u8],
    focus: Option<usize>,
    view: View,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut line = whole.strip_suffix(b"\n").unwrap_or(whole);
    if !view.shows_cr {
        line = line.strip_suffix(b"\r").unwrap_or(line);
    }
    let start = match focus {
        Some(column) if line.len() > view.width => {
            column.saturating_sub(view.width / 2).min(line.len())
        }
        _ => 0,
    };
    let end = line.len().min(start + view.width);
    if start > 0 {
        write!(output, "(from column {}) ...", start + 1)?;
    }
    match focus {
        Some(column) if view.colours_focus => {
            write_coloured(line, start..end, column.clamp(start, end), output)?;
        }
        _ => write!(output, "{}", shown(line, start..end))?,
    }
    if end < line.len() {
        write!(output, "... (this line has {} bytes)", line.len())?;
    } else if !whole.ends_with(b"\n") {
        write!(output, "  (no line end)")?;
    }
    writeln!(output)
}

/// Writes a `part` of a line, with the character at `focus` in colour.
fn write_coloured(
    line: &[u8],
    part: Range<usize>,
    focus: usize,
    output: &mut dyn Write,
) -> io::Result<()> {
    // The bytes of an accented letter must stay together.
    let length = line[focus..part.end].iter().take_while(|byte| !byte.is_ascii()).count().max(1);
    let focus_end = part.end.min(focus + length);
    let before = shown(line, part.start..focus);
    // Where something is missing, a coloured space stands for it.
    let marked = if focus == part.end { " ".into() } else { shown(line, focus..focus_end) };
    let after = shown(line, focus_end..part.end);
    write!(output, "{before}{}{marked}{}{after}", HIGHLIGHT.render(), HIGHLIGHT.render_reset())
}

/// A `part` of a line. Spaces at the line's end could not be seen, so they get a sign.
fn shown(line: &[u8], part: Range<usize>) -> String {
    let text_end = line.trim_ascii_end().len().clamp(part.start, part.end);
    let trailing = visible(&line[text_end..part.end]).replace(' ', "␣");
    visible(&line[part.start..text_end]) + &trailing
}

/// Shows the first and the last `lines`, in the `room` that is left on the screen if that is enough.
pub fn both_ends(
    title: &str,
    lines: &[String],
    room: usize,
    output: &mut dyn Write,
) -> io::Result<()> {
    const TITLE_LINES: usize = 2;
    const FEWEST_LINES: usize = 5;
    writeln!(output, "\n{title}:")?;
    let most = room.saturating_sub(TITLE_LINES).max(FEWEST_LINES);
    if lines.len() <= most {
        return writeln!(output, "{}", lines.join("\n"));
    }
    // One of the lines is taken by the dots.
    let first = &lines[..most / 2];
    let last = &lines[lines.len() - (most - first.len() - 1)..];
    writeln!(output, "{}\n...\n{}", first.join("\n"), last.join("\n"))
}
