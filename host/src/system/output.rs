//! Standard output.

use std::io::{self, BufWriter, IsTerminal, Write, stderr, stdout};

use encoding_rs::{Decoder, UTF_8};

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
        if let Some(&last) = bytes[..count].last() {
            self.is_mid_line = last != b'\n';
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A Windows console, to which `std` refuses to write anything but UTF-8. This shows other bytes
/// as U+FFFD.
struct Console<W> {
    writer: W,
    decoder: Decoder,
}

impl<W: Write> Console<W> {
    fn new(writer: W) -> Self {
        Self { writer, decoder: UTF_8.new_decoder_without_bom_handling() }
    }
}

impl<W: Write> Write for Console<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let (_, taken, _) = self.decoder.decode_to_string(bytes, &mut text, false);
        self.writer.write_all(text.as_bytes())?;
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_whole_however_they_are_cut() {
        let bytes = b"n\xe3o, n\xc3\xa3o, \xe2\x82\xac\n";
        for size in 1..=bytes.len() {
            let mut console = Console::new(Vec::new());
            bytes.chunks(size).for_each(|chunk| console.write_all(chunk).unwrap());
            assert_eq!(console.writer, "n\u{fffd}o, não, €\n".as_bytes());
        }
    }
}
