//! What all three statements ask of the layout: plain ASCII lines, each ended by an LF.

use decifra_core::Place;

use super::violation::Violation;
use crate::system::is_cut_character;

/// A format's own rules.
pub trait Layout {
    /// Takes an LF or a printable ASCII byte.
    fn byte(&mut self, byte: u8, place: Place) -> Result<(), Violation>;

    /// Takes the end of the input, which is at the start of a line.
    fn end(&self, _place: Place) -> Result<(), Violation> {
        Ok(())
    }

    /// Returns true if the last line has been read.
    fn is_complete(&self) -> bool {
        false
    }
}

/// Applies the shared rules and a format's own, and keeps the place.
pub struct Checker<L> {
    layout: L,
    place: Place,
    /// The start of a character that is not ASCII. It is refused once it is whole and can be named.
    character: Vec<u8>,
}

impl<L: Layout> Checker<L> {
    pub fn new(layout: L) -> Self {
        Self { layout, place: Place::START, character: Vec::new() }
    }

    pub fn byte(&mut self, byte: u8) -> Result<(), Violation> {
        let place = self.place;
        if self.layout.is_complete() {
            return Err(Violation::at(place, "expected the end of the input, found more"));
        }
        if !byte.is_ascii() || !self.character.is_empty() {
            return self.byte_of_other_character(byte);
        }
        match byte {
            b'\r' => return Err(Violation::at(place, "expected LF alone to end a line, found CR")),
            b'\n' if place.column == 1 => return Err(Violation::at(place, "found an empty line")),
            b'\n' => self.place = Place { line: place.line + 1, column: 1 },
            b' '..=b'~' => self.place.column += 1,
            _ => return Err(Violation::of_character(place, &[byte])),
        }
        self.layout.byte(byte, place)
    }

    fn byte_of_other_character(&mut self, byte: u8) -> Result<(), Violation> {
        self.character.push(byte);
        let needs_more = is_cut_character(&self.character);
        if needs_more { Ok(()) } else { Err(Violation::of_character(self.place, &self.character)) }
    }

    pub fn end(&self) -> Result<(), Violation> {
        if !self.character.is_empty() {
            Err(Violation::of_character(self.place, &self.character))
        } else if self.place.column > 1 {
            Err(Violation::at(self.place, "expected LF after the last line"))
        } else {
            self.layout.end(self.place)
        }
    }
}
