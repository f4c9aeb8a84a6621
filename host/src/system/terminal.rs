//! A Linux terminal, which drops the rest of a long line in silence.

use std::collections::VecDeque;
use std::error::Error;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};

use super::streams::Blocking;

const LONGEST_LINE: usize = 4095;

/// Gives what a terminal has kept of a line that it may have cut, and then fails with [`CutLine`].
pub struct Terminal {
    lines: Blocking<File>,
    waiting: VecDeque<u8>,
    line: u64,
    is_cut: bool,
}

impl Terminal {
    pub fn new(file: File) -> Self {
        Self { lines: Blocking::new(file), waiting: VecDeque::new(), line: 1, is_cut: false }
    }

    fn read_line(&mut self) -> io::Result<()> {
        let mut room = [0; LONGEST_LINE + 1];
        let count = self.lines.read(&mut room)?;
        let line = &room[..count];
        let text = line.strip_suffix(b"\n").unwrap_or(line);
        if text.len() >= LONGEST_LINE {
            self.is_cut = true;
            self.waiting.extend(&text[..LONGEST_LINE]);
        } else {
            self.waiting.extend(line);
            if line.ends_with(b"\n") {
                self.line += 1;
            }
        }
        Ok(())
    }
}

/// Returns true if `terminal` lets its user edit each line. Each read then gives one line.
#[cfg(target_os = "linux")]
pub fn cuts_lines(terminal: &File) -> bool {
    use rustix::termios::{LocalModes, tcgetattr};
    // Some emulators do not give the settings. A terminal then counts as having its usual ones.
    tcgetattr(terminal).map_or(true, |it| it.local_modes.contains(LocalModes::ICANON))
}

#[cfg(not(target_os = "linux"))]
pub fn cuts_lines(_: &File) -> bool {
    false
}

impl Read for Terminal {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.waiting.is_empty() {
            if self.is_cut {
                return Err(io::Error::other(CutLine { line: self.line }));
            }
            self.read_line()?;
        }
        self.waiting.read(room)
    }
}

/// It is displayed as `LINE:COLUMN: cause`.
#[derive(Debug)]
pub struct CutLine {
    line: u64,
}

impl fmt::Display for CutLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{line}:{column}: a terminal drops all but the first {LONGEST_LINE} bytes of a line; \
            put this input in a file",
            line = self.line,
            column = LONGEST_LINE + 1,
        )
    }
}

impl Error for CutLine {}
