//! Standard output.

use std::io::{self, BufWriter, IsTerminal, Write, stderr, stdout};

use super::console::Console;
use super::failure::{Failure, Result};
use super::streams::{Blocking, as_file};

/// Standard output, without the search for line ends that `std` makes in all that is written.
pub struct Output {
    writer: Box<dyn Write>,
    is_mid_line: bool,
}

impl Output {
    pub fn new() -> Self {
        let writer: Box<dyn Write> = match as_file(stdout()) {
            Ok(file) if cfg!(windows) && file.is_terminal() => Box::new(Console::new(stdout())),
            Ok(file) => Box::new(Blocking::new(file)),
            Err(_) => Box::new(stdout()),
        };
        Self { writer, is_mid_line: false }
    }

    /// Lends `job` a buffered standard output, and writes all that it got, even if `job` fails.
    pub fn buffered<T>(job: impl FnOnce(&mut BufWriter<Self>) -> Result<T>) -> Result<T> {
        let mut output = BufWriter::new(Self::new());
        let outcome = job(&mut output);
        output.flush().map_err(Failure::writing)?;
        output.get_ref().end_line_on_screen();
        outcome
    }

    /// Ends an unfinished line on a terminal, so that a message does not follow it on the same
    /// line. The line end goes to standard error, and so is no part of the output.
    pub fn end_line_on_screen(&self) {
        if self.is_mid_line && stdout().is_terminal() && stderr().is_terminal() {
            _ = writeln!(stderr());
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.writer.write(bytes)?;
        self.is_mid_line = bytes[..count].last().map_or(self.is_mid_line, |&last| last != b'\n');
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
