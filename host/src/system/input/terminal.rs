//! A Linux terminal, which drops the rest of a long line in silence.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};

use derive_more::{Display, Error};

use crate::system::streams::Blocking;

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
                return Err(io::Error::other(CutLine(self.line)));
            }
            let mut line = [0; LONGEST_LINE + 1];
            let count = self.lines.read(&mut line)?;
            let has_line_end = line[..count].ends_with(b"\n");
            self.is_cut = count - usize::from(has_line_end) >= LONGEST_LINE;
            self.line += u64::from(has_line_end && !self.is_cut);
            self.waiting = line[..count.min(LONGEST_LINE)].to_vec().into();
        }
        self.waiting.read(room)
    }
}

/// The fault of this line. It is displayed as `LINE:COLUMN: cause`.
#[derive(Debug, Display, Error)]
#[display("{_0}:{}: a terminal drops all but the first {LONGEST_LINE} bytes of a line; put this \
    input in a file", LONGEST_LINE + 1)]
pub struct CutLine(#[error(not(source))] u64);
