//! A `plang` input as pairs.

use std::io::{self, Write};

use decifra_core::{Event, Place, plang::rot13};

use super::Listing;
use crate::system::visible;

#[derive(Default)]
pub struct PlangListing {
    /// The letter that has not been listed yet. An accented one comes in several events.
    letter: Option<Letter>,
    /// How many bytes the line has printed.
    printed: usize,
}

struct Letter {
    column: u64,
    /// Its `p` or `P`, or a space if it has none.
    p: char,
    bytes: Vec<u8>,
}

impl Listing for PlangListing {
    fn add(&mut self, place: Place, event: Event, output: &mut impl Write) -> io::Result<()> {
        let continues_letter = matches!(event, Event::Pair { p: None, byte: 0x80..=0xBF });
        if !continues_letter {
            self.finish(output)?;
        }
        if place.column == 1 {
            self.printed = 0;
            writeln!(output, "line {}", place.line)?;
        }
        let Event::Pair { p, byte } = event else { return Ok(()) };
        let letter = self.letter.get_or_insert_with(|| Letter {
            column: place.column,
            p: p.map_or(' ', char::from),
            bytes: Vec::new(),
        });
        letter.bytes.push(byte);
        // In UTF-8, the first byte of an accented letter has a leading 1 for each of its bytes.
        let is_whole = letter.bytes.len() >= letter.bytes[0].leading_ones() as usize;
        if is_whole {
            self.finish(output)?;
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut impl Write) -> io::Result<()> {
        let Some(Letter { column, p, mut bytes }) = self.letter.take() else { return Ok(()) };
        let read = visible(&bytes);
        bytes[0] = rot13(bytes[0]);
        let decoded = visible(&bytes);
        let output_column = self.printed + 1;
        self.printed += bytes.len();
        writeln!(output, "column {column}  {p} '{read}': '{decoded}' at column {output_column}")
    }
}
