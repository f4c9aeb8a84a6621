//! The layout of `plang`: lines of letters and single spaces.

use super::layout::{Complaint, Layout, not_allowed};
use super::limits::LONGEST_LINE;

#[derive(Default)]
pub struct PlangLayout {
    after_p: bool,
    /// Whether the last character, not counting its `p`, was a space.
    after_space: bool,
}

impl Layout for PlangLayout {
    fn byte(&mut self, byte: u8, column: u64) -> Result<(), Complaint> {
        match byte {
            b'\n' => *self = Self::default(),
            _ if column > LONGEST_LINE => {
                return Err(format!("a line may have at most {LONGEST_LINE} characters").into());
            }
            b' ' if self.after_space => return Err("found two spaces in a row".into()),
            b'p' if !self.after_p => self.after_p = true,
            b'P' if !self.after_p => {
                return Err("the p before a letter must be in lower case".into());
            }
            b' ' | b'a'..=b'z' | b'A'..=b'Z' => {
                self.after_p = false;
                self.after_space = byte == b' ';
            }
            _ => return Err(not_allowed(&[byte])),
        }
        Ok(())
    }

    fn end(&self, lines: u64) -> Result<(), Complaint> {
        if lines == 0 { Err("expected at least one line".into()) } else { Ok(()) }
    }
}
