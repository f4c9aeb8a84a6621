//! How the statements write their input: lines, spaces and the spelling of numbers.

use decifra_core::Place;

use super::inputs::{cube::MAX_CASES, plang::LONGEST_LINE, vm::MAX_WORD};
use crate::format::Format;

/// The bytes shown of a faulty word. No valid word has more.
const QUOTED: usize = 22;

pub struct Violation {
    pub place: Place,
    pub cause: String,
}

pub struct Layout {
    format: Format,
    place: Place,
    /// In `vm` and `cube`, the word so far. In `plang`, a `p` that waits, or a space just decoded.
    word: Vec<u8>,
    /// The words of this line so far, and how many it must have: 0 past the last line.
    words: i64,
    line_words: i64,
    /// What the header of `cube` says.
    case_words: i64,
    cases: u64,
}

impl Layout {
    pub fn new(format: Format) -> Self {
        Self {
            format,
            place: Place { line: 1, column: 1 },
            word: Vec::new(),
            words: 0,
            line_words: 1,
            case_words: 1,
            cases: 0,
        }
    }

    pub fn byte(&mut self, byte: u8) -> Result<(), Violation> {
        match byte {
            _ if self.line_words == 0 => self.refuse("expected the end of the input, found more"),
            b'\r' => self.refuse("expected LF alone to end a line, found CR"),
            b'\n' if self.place.column == 1 => self.refuse("found an empty line"),
            b'\n' | b' ' | b'a'..=b'z' | b'A'..=b'Z' if self.format == Format::Plang => {
                self.letter(byte)
            }
            b'\n' | b' ' => self.separator(byte),
            b'!'..=b'~' if self.format != Format::Plang => self.ink(byte),
            _ => self.refuse(format!(
                "the statement does not allow the byte \"{}\"",
                byte.escape_ascii()
            )),
        }?;
        self.place = match byte {
            b'\n' => Place { line: self.place.line + 1, column: 1 },
            _ => Place { column: self.place.column + 1, ..self.place },
        };
        Ok(())
    }

    pub fn end(&self) -> Result<(), Violation> {
        match self.format {
            _ if self.place.column > 1 => self.refuse("expected LF after the last line"),
            Format::Vm if self.line_words > 0 => {
                self.refuse("expected the final 0, found the end of the input")
            }
            Format::Plang if self.place.line == 1 => self.refuse("expected at least one line"),
            _ => Ok(()),
        }
    }

    fn letter(&mut self, byte: u8) -> Result<(), Violation> {
        match (self.word.as_slice(), byte) {
            (_, b'\n') => self.word.clear(),
            _ if self.place.column > LONGEST_LINE => {
                return self.refuse(format!("a line may have at most {LONGEST_LINE} characters"));
            }
            ([b' ', ..], b' ') => return self.refuse("found two spaces in a row"),
            (_, b' ') => self.word = vec![b' '],
            ([.., b'p'], _) => self.word.clear(),
            (_, b'P') => return self.refuse("the p before a letter must be in lower case"),
            _ => self.word.push(byte),
        }
        Ok(())
    }

    fn ink(&mut self, byte: u8) -> Result<(), Violation> {
        self.word.push(byte);
        // The core never refuses a word after HALT, so nothing else would stop an endless one.
        if self.word.len() > QUOTED { self.value(1).map(drop) } else { Ok(()) }
    }

    fn separator(&mut self, byte: u8) -> Result<(), Violation> {
        if self.word.is_empty() {
            return self.refuse("expected a word: words are parted by single spaces, with none at the ends of a line");
        }
        let value = self.value(0)?;
        self.word.clear();
        self.words += 1;
        match (byte, self.words == self.line_words) {
            (b' ', true) => {
                self.refuse(format!("expected the end of the line after {} word(s)", self.words))
            }
            (b' ', false) => Ok(()),
            (_, false) => self.refuse(format!(
                "expected {} words on this line, found {}",
                self.line_words, self.words
            )),
            (_, true) => {
                self.next_line(value);
                Ok(())
            }
        }
    }

    /// Judges the word, of which the last `ahead` bytes are not yet counted in the place.
    fn value(&self, ahead: u64) -> Result<i64, Violation> {
        let column = self.place.column + ahead - self.word.len() as u64;
        self.number().map_err(|cause| Violation { place: Place { column, ..self.place }, cause })
    }

    /// The number that the word is; for the mode of `cube`, the words of a case.
    fn number(&self) -> Result<i64, String> {
        let word = str::from_utf8(&self.word).unwrap_or_default();
        let is_plain = !word.starts_with(['+', '0']) && !word.starts_with("-0") || word == "0";
        let quoted = &word[..word.len().min(QUOTED)];
        match (self.format, self.place.line, word.parse::<i64>()) {
            (Format::Cube, 2, _) if word == "N" => Ok(1),
            (Format::Cube, 2, _) if word == "C" => Ok(3),
            (Format::Cube, 2, _) => {
                Err(format!("the mode must be a capital N or C, found \"{quoted}\""))
            }
            (Format::Cube, 3, Ok(cases)) if cases > MAX_CASES as i64 => {
                Err(format!("the statement allows at most {MAX_CASES} cases, found {cases}"))
            }
            (Format::Vm, _, Ok(number)) if !(-MAX_WORD..=MAX_WORD).contains(&number) => {
                Err(format!("a word must be from -{MAX_WORD} to {MAX_WORD}, found {number}"))
            }
            (_, _, Ok(number)) if is_plain => Ok(number),
            _ => Err(format!(
                "expected a whole number within the limits, with no plus sign or leading zero, found \"{quoted}\""
            )),
        }
    }

    /// Works out the length of the next line from the last `value` of this one.
    fn next_line(&mut self, value: i64) {
        self.words = 0;
        match (self.format, self.place.line) {
            (Format::Vm, line) => self.line_words = if line % 2 == 1 { value } else { 1 },
            (_, 1) => {}
            (_, 2) => self.case_words = value,
            (_, 3) => (self.cases, self.line_words) = (value.unsigned_abs(), self.case_words),
            (_, line) if line == 3 + self.cases => self.line_words = 0,
            _ => {}
        }
    }

    fn refuse(&self, cause: impl Into<String>) -> Result<(), Violation> {
        Err(Violation { place: self.place, cause: cause.into() })
    }
}
