//! The layout of `vm`: a count alone on a line, its words on the next, and a final `0`.

use super::limits::MAX_WORD;
use super::words::{Lines, plain_number};

#[derive(Default)]
pub struct VmLines {
    count: u64,
    is_in_message: bool,
}

impl Lines for VmLines {
    fn words(&self) -> u64 {
        if self.is_in_message { self.count } else { 1 }
    }

    fn word(&mut self, word: &str) -> Result<(), String> {
        let number = plain_number(word)?;
        if !(-MAX_WORD..=MAX_WORD).contains(&number) {
            return Err(format!("a word must be from -{MAX_WORD} to {MAX_WORD}, found {number}"));
        }
        if !self.is_in_message {
            self.count = number.unsigned_abs();
        }
        Ok(())
    }

    fn next_line(&mut self) {
        self.is_in_message = !self.is_in_message;
    }
}
