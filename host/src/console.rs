//! A Windows console, to which `std` refuses to write anything but UTF-8.

use std::io::{self, Write};

/// Shows a byte that is not part of a UTF-8 character as the Latin-1 that it most likely is.
pub struct Console<W: Write> {
    writer: W,
    /// The start of a character that the last write cut in two.
    pending: Vec<u8>,
}

impl<W: Write> Console<W> {
    pub fn new(writer: W) -> Self {
        Self { writer, pending: Vec::new() }
    }
}

impl<W: Write> Write for Console<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (all, mut text) = ([&self.pending, bytes].concat(), String::new());
        self.pending.clear();
        for chunk in all.utf8_chunks() {
            text.extend(self.pending.drain(..).map(char::from));
            text += chunk.valid();
            self.pending.extend(chunk.invalid());
        }
        self.writer.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl<W: Write> Drop for Console<W> {
    fn drop(&mut self) {
        let text: String = self.pending.drain(..).map(char::from).collect();
        _ = self.writer.write_all(text.as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_1_and_utf_8_are_both_shown_however_they_are_cut() {
        let bytes = b"n\xe3o, n\xc3\xa3o, \xe2\x82\xac \xe7\xe3o \xe9";
        for size in 1..=bytes.len() {
            let mut shown = Vec::new();
            let mut console = Console::new(&mut shown);
            bytes.chunks(size).for_each(|chunk| console.write_all(chunk).unwrap());
            drop(console);
            assert_eq!(String::from_utf8(shown).unwrap(), "não, não, € ção é");
        }
    }
}
