//! The layout of `plang`: lines of letters and single spaces.

use decifra_core::Place;

use super::layout::Layout;
use super::limits::LONGEST_LINE;
use super::violation::Violation;

#[derive(Default)]
pub struct PlangLayout {
    is_after_p: bool,
    /// Whether the last character, not counting its `p`, was a space.
    is_after_space: bool,
}

impl Layout for PlangLayout {
    fn byte(&mut self, byte: u8, place: Place) -> Result<(), Violation> {
        if byte == b'\n' {
            *self = Self::default();
            return Ok(());
        }
        if place.column > LONGEST_LINE {
            let cause = format!("a line may have at most {LONGEST_LINE} characters");
            return Err(Violation::at(place, cause));
        }
        match byte {
            b' ' if self.is_after_space => {
                return Err(Violation::at(place, "found two spaces in a row"));
            }
            b'p' if !self.is_after_p => self.is_after_p = true,
            b'P' if !self.is_after_p => {
                return Err(Violation::at(place, "the p before a letter must be in lower case"));
            }
            b' ' | b'a'..=b'z' | b'A'..=b'Z' => {
                self.is_after_p = false;
                self.is_after_space = byte == b' ';
            }
            _ => return Err(Violation::of_character(place, &[byte])),
        }
        Ok(())
    }

    fn end(&self, place: Place) -> Result<(), Violation> {
        if place == Place::START {
            return Err(Violation::at(place, "expected at least one line"));
        }
        Ok(())
    }
}
