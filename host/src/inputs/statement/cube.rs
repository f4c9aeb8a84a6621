//! The layout of `cube`: the side, the mode, the count and each case on a line of its own.

use super::limits::MAX_CASES;
use super::words::{Lines, plain_number};

const MODE_LINE: u64 = 1;
const COUNT_LINE: u64 = 2;

#[derive(Default)]
pub struct CubeLines {
    /// The current line, from 0.
    line: u64,
    words_in_case: u64,
    cases: u64,
}

impl Lines for CubeLines {
    fn words(&self) -> u64 {
        if self.line <= COUNT_LINE {
            1
        } else if self.line - COUNT_LINE <= self.cases {
            self.words_in_case
        } else {
            0
        }
    }

    fn word(&mut self, word: &str) -> Result<(), String> {
        if self.line == MODE_LINE {
            self.words_in_case = match word {
                "N" => 1,
                "C" => 3,
                _ => return Err(format!("the mode must be a capital N or C, found \"{word}\"")),
            };
            return Ok(());
        }
        let number = plain_number(word)?;
        if self.line == COUNT_LINE {
            self.cases = number.unsigned_abs();
            if self.cases > MAX_CASES {
                return Err(format!(
                    "the statement allows at most {MAX_CASES} cases, found {word}"
                ));
            }
        }
        Ok(())
    }

    fn next_line(&mut self) {
        self.line += 1;
    }
}
