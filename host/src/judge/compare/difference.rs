//! Compares a solution's output with the answer, a line at a time.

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
#[derive(Clone, Copy, Default, PartialEq, derive_more::Display)]
#[display("line {}, column {}", line + 1, column + 1)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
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
    let slips: [(Fold, _); 3] = [
        (unspaced, "the spacing"),
        (|byte| (byte != b'\r').then_some(byte.to_ascii_lowercase()), "the letter case"),
        (|byte| unspaced(byte.to_ascii_lowercase()), "the letter case, with the spacing,"),
    ];
    let explains = |fold| matches!(folded_difference(fold, expected, printed), Ok(None));
    slips.into_iter().find(|&(fold, _)| explains(fold)).map(|(_, name)| name)
}

/// Where the answer that a set has `stored` is not ours. One of `cube` may be copied from the
/// statement's examples, which have lost their line ends, so its spacing is ignored.
pub fn stored_difference(format: Format, ours: &Text, stored: &Text) -> io::Result<Option<Spot>> {
    match format {
        Format::Cube => folded_difference(unspaced, ours, stored),
        _ => first_difference(Unit::TrimmedLine, ours, stored),
    }
}

/// What a byte counts as, if anything.
type Fold = fn(u8) -> Option<u8>;

fn unspaced(byte: u8) -> Option<u8> {
    (!byte.is_ascii_whitespace()).then_some(byte)
}

/// The spot is in `printed`, or just past its end.
fn folded_difference(fold: Fold, expected: &Text, printed: &Text) -> io::Result<Option<Spot>> {
    let mut ours = expected.reader()?.bytes().filter_map(|byte| byte.map(fold).transpose());
    let mut spot = Spot::default();
    for byte in printed.reader()?.bytes() {
        let byte = byte?;
        if fold(byte).is_some() && fold(byte) != ours.next().transpose()? {
            return Ok(Some(spot));
        }
        spot = match byte {
            b'\n' => Spot { line: spot.line + 1, column: 0 },
            _ => Spot { column: spot.column + 1, ..spot },
        };
    }
    Ok(ours.next().map(|_| spot))
}

fn first_difference(unit: Unit, expected: &Text, printed: &Text) -> io::Result<Option<Spot>> {
    let mut readers = [expected.reader()?, printed.reader()?];
    let mut lines = [Vec::new(), Vec::new()];
    for number in 0.. {
        let mut has_more = false;
        for (reader, line) in readers.iter_mut().zip(&mut lines) {
            line.clear();
            has_more |= reader.read_until(b'\n', line)? > 0;
            match unit {
                Unit::TrimmedLine => line.truncate(line.trim_ascii_end().len()),
                Unit::Line if line.ends_with(b"\r\n") => _ = line.remove(line.len() - 2),
                _ => {}
            }
        }
        let [ours, theirs] = &lines;
        if ours != theirs {
            let column = ours.iter().zip(theirs).take_while(|(one, other)| one == other).count();
            return Ok(Some(Spot { line: number, column }));
        } else if !has_more {
            break;
        }
    }
    Ok(None)
}
