//! A `plang` input as pairs.

use std::io::{self, Write};

use decifra_core::{Event, Place, plang::rot13};

use super::listing::Listing;
use crate::system::visible;

#[derive(Default)]
pub struct PlangListing {
    /// The letter so far, with its column and its `p`. An accented one has several bytes.
    letter: Vec<u8>,
    start: (u64, char),
    /// How many bytes the line has printed.
    printed: usize,
}

impl Listing for PlangListing {
    fn add(&mut self, place: Place, event: Event, output: &mut impl Write) -> io::Result<()> {
        if !matches!(event, Event::Pair { p: None, byte: 0x80..0xC0 }) {
            self.finish(output)?;
        }
        if place.column == 1 {
            self.printed = 0;
            writeln!(output, "line {}", place.line)?;
        }
        let Event::Pair { p, byte } = event else { return Ok(()) };
        if self.letter.is_empty() {
            self.start = (place.column, p.map_or(' ', char::from));
        }
        self.letter.push(byte);
        // The first byte of an accented letter has a leading 1 for each of its bytes.
        let is_whole = self.letter.len() >= self.letter[0].leading_ones() as usize;
        if is_whole { self.finish(output) } else { Ok(()) }
    }

    fn finish(&mut self, output: &mut impl Write) -> io::Result<()> {
        let Some(&first) = self.letter.first() else { return Ok(()) };
        let read = visible(&self.letter);
        self.letter[0] = rot13(first);
        let decoded = visible(&self.letter);
        let (column, p) = self.start;
        let at = self.printed + 1;
        writeln!(output, "column {column}  {p} '{read}': '{decoded}' at column {at}")?;
        self.printed += self.letter.drain(..).len();
        Ok(())
    }
}
