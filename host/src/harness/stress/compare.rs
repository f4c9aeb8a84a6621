//! Compares a solution's output with the answer.

use crate::format::Format;

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    Same,
    /// They differ only in whitespace that is ignored.
    Whitespace,
    /// They first differ at these offsets.
    Differs {
        expected: usize,
        printed: usize,
    },
}

/// Whitespace is ignored at the end of each line and of the output. In `cube` it is ignored
/// everywhere, because the surviving statement does not show the output's layout.
pub fn compare(format: Format, expected: &[u8], printed: &[u8]) -> Comparison {
    if expected == printed {
        return Comparison::Same;
    }
    let mut pairs = significant(format, expected).zip(significant(format, printed));
    match pairs.find(|((_, ours), (_, theirs))| ours != theirs) {
        Some(((expected, _), (printed, _))) => Comparison::Differs { expected, printed },
        None => Comparison::Whitespace,
    }
}

/// The bytes that count, each with its offset, and then `None` for the end.
fn significant(format: Format, text: &[u8]) -> impl Iterator<Item = (usize, Option<u8>)> {
    let mut next_start = 0;
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n').flat_map(move |line| {
        let start = next_start;
        next_start += line.len() + 1;
        (start..).zip(line.trim_ascii_end().iter().copied().chain([b'\n']))
    });
    let counts =
        move |&(_, byte): &(usize, u8)| format != Format::Cube || !byte.is_ascii_whitespace();
    lines.filter(counts).map(|(offset, byte)| (offset, Some(byte))).chain([(text.len(), None)])
}

/// The line and the column of an offset, both from 0.
pub fn line_and_column(text: &[u8], offset: usize) -> (usize, usize) {
    let before = &text[..offset.min(text.len())];
    let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
    (before.iter().filter(|&&byte| byte == b'\n').count(), column)
}
