//! Compares a solution's output with the answer, a line at a time.

use std::fmt;
use std::io::{self, BufRead, Read};
use std::ops::Range;

use decifra_core::Format;

use crate::system::scratch::{Reader, Text};

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Same,
    /// They differ only in whitespace that is ignored.
    Whitespace,
    Differs(Spot),
}

/// A line and a byte of it, both from 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
}

/// It is displayed from 1, as people count.
impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line + 1, self.column + 1)
    }
}

/// What is compared with what.
#[derive(Clone, Copy, PartialEq)]
enum Unit {
    /// A line with its line end, as it is.
    Exact,
    /// The same, but CRLF is LF.
    Line,
    /// A line without the whitespace at its end. Past the end of the text, lines are empty.
    TrimmedLine,
    Word,
}

/// Unless `exact`, whitespace is ignored at the end of each line and of the output.
pub fn compare(exact: bool, expected: &Text, printed: &Text) -> io::Result<Comparison> {
    // A program that prints CRLF on Windows prints LF on the judge.
    let strict = if exact && !cfg!(windows) { Unit::Exact } else { Unit::Line };
    Ok(match first_difference(strict, expected, printed)? {
        None => Comparison::Same,
        Some(spot) if exact => Comparison::Differs(spot),
        Some(_) => first_difference(Unit::TrimmedLine, expected, printed)?
            .map_or(Comparison::Whitespace, Comparison::Differs),
    })
}

/// Names the slip in an output that is wrong only in its spacing or its letter case.
pub fn slip(expected: &Text, printed: &Text) -> Option<&'static str> {
    let is_same_but_for = |case: bool, spacing: bool| {
        let kept = |text| {
            let bytes = Text::reader(text).ok()?.bytes().map_while(Result::ok);
            let is_ignored =
                move |byte: &u8| *byte == b'\r' || spacing && byte.is_ascii_whitespace();
            let fold = move |byte: u8| if case { byte.to_ascii_lowercase() } else { byte };
            Some(bytes.filter(move |byte| !is_ignored(byte)).map(fold))
        };
        kept(expected).zip(kept(printed)).is_some_and(|(one, other)| one.eq(other))
    };
    let slips = [
        (false, true, "the spacing"),
        (true, false, "the letter case"),
        (true, true, "the letter case, with the spacing,"),
    ];
    slips.into_iter().find(|&(case, spacing, _)| is_same_but_for(case, spacing)).map(|it| it.2)
}

/// Where the answer that a set has `stored` is not ours. One of `cube` may be copied from the
/// statement's examples, which have lost their line ends, so only its words are compared.
pub fn stored_difference(format: Format, ours: &Text, stored: &Text) -> io::Result<Option<Spot>> {
    let unit = if format == Format::Cube { Unit::Word } else { Unit::TrimmedLine };
    first_difference(unit, ours, stored)
}

/// The spot is in `printed`, or past its end.
fn first_difference(unit: Unit, expected: &Text, printed: &Text) -> io::Result<Option<Spot>> {
    let mut ours = Units::new(expected, unit)?;
    let mut theirs = Units::new(printed, unit)?;
    while !(ours.has_ended && theirs.has_ended) {
        let one = ours.next()?;
        let other = theirs.next()?;
        if one != other {
            let shared = one.iter().zip(other).take_while(|(one, other)| one == other).count();
            return Ok(Some(Spot { line: theirs.lines - 1, column: theirs.range.start + shared }));
        }
    }
    Ok(None)
}

struct Units<'a> {
    reader: Reader<'a>,
    unit: Unit,
    line: Vec<u8>,
    /// How many lines have been read, with any empty ones past the end.
    lines: usize,
    /// Where the last unit is in the line.
    range: Range<usize>,
    has_ended: bool,
}

impl<'a> Units<'a> {
    fn new(text: &'a Text, unit: Unit) -> io::Result<Self> {
        let reader = text.reader()?;
        Ok(Self { reader, unit, line: Vec::new(), lines: 0, range: 0..0, has_ended: false })
    }

    /// The next unit, which is empty at the end of the text.
    fn next(&mut self) -> io::Result<&[u8]> {
        if self.unit == Unit::Word {
            while self.line[self.range.end..].trim_ascii_start().is_empty() && !self.has_ended {
                self.read_line()?;
            }
            let rest = self.line[self.range.end..].trim_ascii_start();
            let start = self.line.len() - rest.len();
            let length = rest.iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            self.range = start..start + length;
        } else {
            self.read_line()?;
            let is_trimmed = self.unit == Unit::TrimmedLine;
            self.range.end =
                if is_trimmed { self.line.trim_ascii_end().len() } else { self.line.len() };
        }
        Ok(&self.line[self.range.clone()])
    }

    fn read_line(&mut self) -> io::Result<()> {
        self.lines += 1;
        self.line.clear();
        self.range = 0..0;
        self.has_ended = self.reader.read_until(b'\n', &mut self.line)? == 0;
        if self.unit != Unit::Exact && self.line.ends_with(b"\r\n") {
            self.line.remove(self.line.len() - 2);
        }
        Ok(())
    }
}
