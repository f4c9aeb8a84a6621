//! Compares a solution's output with the answer, a line at a time.

use std::fmt;
use std::io::{self, BufRead, Read};

use decifra_core::Format;

use crate::system::Text;

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Same,
    /// They differ only in whitespace that is ignored.
    Whitespace,
    Differs(Spot),
}

/// A line and a byte of it, both from 0. It is displayed from 1, as people count.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
}

impl Spot {
    /// The spot of the next byte, if this one has `byte`.
    fn after(self, byte: u8) -> Self {
        if byte == b'\n' {
            Self { line: self.line + 1, column: 0 }
        } else {
            Self { line: self.line, column: self.column + 1 }
        }
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line + 1, self.column + 1)
    }
}

/// What is compared with what.
#[derive(Clone, Copy)]
enum Unit {
    /// A line with its line end, as it is.
    Exact,
    /// A line with its line end, but with LF for CRLF.
    Line,
    /// A line without the whitespace at its end. Past the end of the text, lines are empty.
    TrimmedLine,
}

/// Unless it `is_exact`, whitespace is ignored at the end of each line and of the output.
pub fn compare(is_exact: bool, expected: &Text, printed: &Text) -> io::Result<Comparison> {
    let difference = |unit| first_difference(unit, expected.reader()?, printed.reader()?);
    // A program that prints CRLF on Windows prints LF on the judge.
    let strict = if is_exact && !cfg!(windows) { Unit::Exact } else { Unit::Line };
    let Some(spot) = difference(strict)? else { return Ok(Comparison::Same) };
    if is_exact {
        return Ok(Comparison::Differs(spot));
    }
    Ok(difference(Unit::TrimmedLine)?.map_or(Comparison::Whitespace, Comparison::Differs))
}

pub fn first_exact_difference(expected: &[u8], printed: &[u8]) -> io::Result<Option<Spot>> {
    first_difference(Unit::Exact, expected, printed)
}

fn first_difference(
    unit: Unit,
    mut expected: impl BufRead,
    mut printed: impl BufRead,
) -> io::Result<Option<Spot>> {
    let mut ours = Vec::new();
    let mut theirs = Vec::new();
    for line in 0.. {
        let has_ours = read_unit(unit, &mut expected, &mut ours)?;
        let has_theirs = read_unit(unit, &mut printed, &mut theirs)?;
        if ours != theirs {
            let column = ours.iter().zip(&theirs).take_while(|(one, other)| one == other).count();
            return Ok(Some(Spot { line, column }));
        }
        if !has_ours && !has_theirs {
            break;
        }
    }
    Ok(None)
}

/// Replaces `line` with the next one of `text`. Returns false if the text had ended.
fn read_unit(unit: Unit, text: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let count = text.read_until(b'\n', line)?;
    match unit {
        Unit::TrimmedLine => line.truncate(line.trim_ascii_end().len()),
        Unit::Line if line.ends_with(b"\r\n") => {
            line.truncate(line.len() - 2);
            line.push(b'\n');
        }
        Unit::Line | Unit::Exact => {}
    }
    Ok(count > 0)
}

/// Names the slip in an output that is wrong only in its spacing or its letter case.
pub fn slip(expected: &Text, printed: &Text) -> Option<&'static str> {
    let is_same_by = |fold| are_same_when_folded(fold, expected, printed).unwrap_or(false);
    if is_same_by(without_spacing) {
        Some("the spacing")
    } else if is_same_by(without_case) {
        Some("the letter case")
    } else if is_same_by(|byte| without_spacing(byte.to_ascii_lowercase())) {
        Some("the letter case, with the spacing,")
    } else {
        None
    }
}

/// What a byte counts as, if anything.
type Fold = fn(u8) -> Option<u8>;

fn without_spacing(byte: u8) -> Option<u8> {
    if byte.is_ascii_whitespace() { None } else { Some(byte) }
}

fn without_case(byte: u8) -> Option<u8> {
    if byte == b'\r' { None } else { Some(byte.to_ascii_lowercase()) }
}

fn are_same_when_folded(fold: Fold, expected: &Text, printed: &Text) -> io::Result<bool> {
    let fold_or_fail = |byte: io::Result<u8>| byte.map(fold).transpose();
    let mut ours = expected.reader()?.bytes().filter_map(fold_or_fail);
    for theirs in printed.reader()?.bytes().filter_map(fold_or_fail) {
        if Some(theirs?) != ours.next().transpose()? {
            return Ok(false);
        }
    }
    Ok(ours.next().is_none())
}

/// Where the answer that a set has `stored` is not ours.
pub fn stored_difference(format: Format, ours: &Text, stored: &Text) -> io::Result<Option<Spot>> {
    match format {
        // It may be copied from the statement's examples, which have lost their line ends.
        Format::Cube => freely_spaced_difference(ours, stored),
        Format::Vm | Format::Plang => {
            first_difference(Unit::TrimmedLine, ours.reader()?, stored.reader()?)
        }
    }
}

/// Whitespace is ignored, unless it splits one of our numbers. The spot is in `stored`, or just
/// past its end.
fn freely_spaced_difference(ours: &Text, stored: &Text) -> io::Result<Option<Spot>> {
    let mut ours = Symbols::new(ours.reader()?);
    let mut theirs = Symbols::new(stored.reader()?);
    loop {
        let expected = ours.next()?;
        let found = theirs.next()?;
        let splits_number = expected.continues_number && !found.continues_number;
        if expected.byte != found.byte || splits_number {
            return Ok(Some(found.spot));
        }
        if found.byte.is_none() {
            return Ok(None);
        }
    }
}

/// The bytes of a text that are not whitespace.
struct Symbols<R> {
    bytes: io::Bytes<R>,
    spot: Spot,
    is_after_digit: bool,
}

struct Symbol {
    /// There is none at the end of the text.
    byte: Option<u8>,
    spot: Spot,
    continues_number: bool,
}

impl<R: BufRead> Symbols<R> {
    fn new(text: R) -> Self {
        Self { bytes: text.bytes(), spot: Spot::default(), is_after_digit: false }
    }

    fn next(&mut self) -> io::Result<Symbol> {
        for byte in &mut self.bytes {
            let byte = byte?;
            let continues_number = self.is_after_digit && byte.is_ascii_digit();
            let symbol = Symbol { byte: Some(byte), spot: self.spot, continues_number };
            self.spot = self.spot.after(byte);
            self.is_after_digit = byte.is_ascii_digit();
            if !byte.is_ascii_whitespace() {
                return Ok(symbol);
            }
        }
        Ok(Symbol { byte: None, spot: self.spot, continues_number: false })
    }
}
