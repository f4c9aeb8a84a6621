//! What all three statements ask of the layout: plain ASCII lines, each ended by an LF.

use decifra_core::Place;

use crate::system::name_character;

/// A broken rule. Its place is `back` bytes before the current one.
pub struct Complaint {
    pub cause: String,
    pub back: u64,
}

impl<T: Into<String>> From<T> for Complaint {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), back: 0 }
    }
}

/// A format's own rules.
pub trait Layout {
    /// Takes an LF or a printable ASCII byte, at its `column`.
    fn byte(&mut self, byte: u8, column: u64) -> Result<(), Complaint>;

    /// Takes the end of the input, after `lines` whole lines.
    fn end(&self, _lines: u64) -> Result<(), Complaint> {
        Ok(())
    }

    /// Returns true if the last line has been read.
    fn is_complete(&self) -> bool {
        false
    }
}

pub struct Violation {
    pub place: Place,
    pub cause: String,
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
        let checked = match byte {
            _ if self.layout.is_complete() => {
                Err("expected the end of the input, found more".into())
            }
            _ if !byte.is_ascii() || !self.character.is_empty() => {
                self.character.push(byte);
                match str::from_utf8(&self.character) {
                    Err(error) if error.error_len().is_none() => return Ok(()),
                    _ => Err(not_allowed(&self.character)),
                }
            }
            b'\r' => Err("expected LF alone to end a line, found CR".into()),
            b'\n' if self.place.column == 1 => Err("found an empty line".into()),
            b'\n' | b' '..=b'~' => self.layout.byte(byte, self.place.column),
            _ => Err(not_allowed(&[byte])),
        };
        checked.map_err(|complaint| self.violation(complaint))?;
        self.place = match byte {
            b'\n' => Place { line: self.place.line + 1, column: 1 },
            _ => Place { column: self.place.column + 1, ..self.place },
        };
        Ok(())
    }

    pub fn end(&self) -> Result<(), Violation> {
        let checked = match self.place {
            _ if !self.character.is_empty() => Err(not_allowed(&self.character)),
            Place { line, column: 1 } => self.layout.end(line - 1),
            _ => Err("expected LF after the last line".into()),
        };
        checked.map_err(|complaint| self.violation(complaint))
    }

    fn violation(&self, Complaint { cause, back }: Complaint) -> Violation {
        Violation { place: Place { column: self.place.column - back, ..self.place }, cause }
    }
}

pub fn not_allowed(character: &[u8]) -> Complaint {
    format!("the statement does not allow {}", name_character(character)).into()
}
