//! A Windows console, to which `std` refuses to write anything but UTF-8.

use std::io::{self, Write};

use encoding_rs::{Decoder, UTF_8};

/// Shows bytes that are not UTF-8 as U+FFFD.
pub struct Console<W> {
    writer: W,
    decoder: Decoder,
}

impl<W: Write> Console<W> {
    pub fn new(writer: W) -> Self {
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
