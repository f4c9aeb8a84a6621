//! The layout of `cube`: the side, the mode, the count and each case on a line of its own.

use super::limits::MAX_CASES;
use super::words::{Lines, plain_number};

const MODE_LINE: u64 = 1;
const COUNT_LINE: u64 = 2;

#[derive(Default)]
pub struct CubeLayout {
    /// The current line, from 0.
    line: u64,
    case_words: u64,
    cases: u64,
}

impl Lines for CubeLayout {
    fn words(&self) -> u64 {
        match self.line {
            ..=COUNT_LINE => 1,
            line if line - COUNT_LINE <= self.cases => self.case_words,
            _ => 0,
        }
    }

    fn word(&mut self, word: &str) -> Result<(), String> {
        match (self.line, word) {
            (MODE_LINE, "N") => self.case_words = 1,
            (MODE_LINE, "C") => self.case_words = 3,
            (MODE_LINE, _) => {
                return Err(format!("the mode must be a capital N or C, found \"{word}\""));
            }
            (COUNT_LINE, _) => self.cases = plain_number(word)?.unsigned_abs(),
            _ => _ = plain_number(word)?,
        }
        if self.cases > MAX_CASES {
            return Err(format!("the statement allows at most {MAX_CASES} cases, found {word}"));
        }
        Ok(())
    }

    fn next_line(&mut self) {
        self.line += 1;
    }
}
