//! Puts a fault into words, for a reader who has only the problem's statement.

use core::fmt::{self, Display, Formatter};
use core::ops::RangeInclusive;

use super::quote::{CodePoint, Quoted, first_suspect, is_invisible};
use crate::cube::{numbering::MAX_SIDE, rules::MAX_DECODED_CASES};
use crate::fault::{Error, ErrorKind::*, Expected, Field};
use crate::format::Format;
use crate::stream::{LONGEST_WORD, token::parse_number};
use crate::vm::machine::{ADD, HALT, PRINT};
use crate::vm::memory::LAST_CELL;
use crate::vm::rules::{AMOUNTS, COUNTS, FIRST_CELLS, PRINTED_CELLS};

impl core::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.place())?;
        cause(self, f)?;
        match first_suspect(self.excerpt.kept()) {
            Some(odd) if odd.is_whitespace() => {
                write!(f, "; {} is not a plain space, so type one in its place", CodePoint(odd))
            }
            Some(odd) if is_invisible(odd) => {
                write!(f, "; {} is an invisible character, so delete it", CodePoint(odd))
            }
            Some(odd) => write!(f, "; \"{odd}\" is {}, so type it again in ASCII", CodePoint(odd)),
            None => likely_reason(self).map_or(Ok(()), |reason| write!(f, "; {reason}")),
        }
    }
}

fn cause(error: &Error, f: &mut Formatter<'_>) -> fmt::Result {
    let Expected { field, bound, count, left, .. } = error.expected;
    let name = field.map_or("", name);
    let found = Quoted { bytes: error.found(), is_whole: error.excerpt.is_whole() };
    let seen = count - left;
    match error.kind() {
        NotANumber => write!(f, "{name} must be a whole number, found \"{found}\""),
        TooLong => write!(
            f,
            "expected {name}, found a word of more than {LONGEST_WORD} bytes, \"{found}\""
        ),
        OutOfRange => {
            let (min, max) = field.map_or((0, 0), |field| limits(field, bound));
            write!(f, "{name} must be from {min} to {max}, found {found}")
        }
        CutShort => match field {
            Some(Field::Count) => write!(f, "the input ends without the final 0"),
            Some(Field::Side | Field::Mode | Field::Cases) => {
                write!(f, "the input ends before {name}")
            }
            Some(Field::Number | Field::X | Field::Y | Field::Z) => {
                write!(f, "the input ends before {name} of case {} of {count}", seen + 1)
            }
            Some(Field::Unused) => {
                write!(f, "the input ends after {seen} of the message's {count} words")
            }
            _ => write!(
                f,
                "the input ends before {name}, after {seen} of the message's {count} words"
            ),
        },
        UnknownOpcode => {
            write!(f, "{name} must be {ADD} (ADD), {PRINT} (PRINT) or {HALT} (HALT), found {found}")
        }
        NoHalt => write!(
            f,
            "opcode {found} leaves no room for HALT ({HALT}) within the count N of {count}"
        ),
        MemoryFull => write!(f, "the memory is full and has no room for this ADD"),
        LetterWithoutP => write!(f, "expected a p before the letter \"{found}\""),
        PWithoutLetter => {
            write!(f, "expected a letter after \"{found}\", found the end of the line")
        }
        UnknownMode => write!(f, "{name} must be N or C, found \"{found}\""),
        TextAfterEnd => write!(f, "expected nothing after {name}, found \"{found}\""),
        CountTooSmall if field == Some(Field::Opcode) => write!(
            f,
            "the count N of {count} shares this line, but the count before it has a line to itself"
        ),
        CountTooSmall => write!(
            f,
            "the count N of {count} has a line to itself, but the next count, {found}, is in the middle of one"
        ),
        CountTooLarge => write!(
            f,
            "this line and the one before start like a message, but the count N of {count} makes them words after HALT"
        ),
        SplitCase => {
            write!(f, "case {} of {count} has two numbers on one line and one on another", seen + 1)
        }
        UnknownFormat => match error.found() {
            [] => write!(f, "cannot tell the format from the first {} bytes", Format::LOOKAHEAD),
            // A `p` tells the format, unless `Auto` could not keep all the whitespace before it.
            b"p" | b"P" => {
                write!(f, "more than {LONGEST_WORD} characters of whitespace before the first p")
            }
            _ => write!(f, "cannot tell the format from \"{found}\""),
        },
    }
}

fn likely_reason(error: &Error) -> Option<&'static str> {
    let Expected { field, count, follows_message, .. } = error.expected;
    let found = error.found();
    let place = error.place();
    // People often paste an example together with its heading.
    let is_title = found.first().is_some_and(u8::is_ascii_alphabetic)
        && !(error.kind() == UnknownFormat && matches!(found, b"p" | b"P"))
        && matches!(field, None | Some(Field::Count | Field::Side))
        && (place.line == 1 || error.kind() != LetterWithoutP)
        && place.column == 1;
    let has_thousands_separator = matches!(found, [b'0'..=b'9' | b'+' | b'-', .., b'0'..=b'9'])
        && found.iter().any(|byte| b",.".contains(byte));
    // The statement shows one program without its count, and people type it in as it stands.
    let count_is_opcode = [ADD, PRINT].contains(&(count as i32));

    Some(match (error.kind(), field) {
        (NotANumber | LetterWithoutP | UnknownFormat, _) if is_title => {
            "if this line is a title, such as \"Entrada:\", remove it"
        }
        (NotANumber | UnknownFormat, _) if has_thousands_separator => {
            "write 1000, not 1,000 or 1.000, and put spaces between numbers"
        }
        (UnknownOpcode, _) if follows_message => {
            "is the count N of the message before wrong, or this message's missing?"
        }
        (UnknownOpcode, _) | (CutShort, Some(Field::Unused)) if count_is_opcode => {
            "check the count N: if that number is the program's first opcode, \
             put the count of its words before it"
        }
        (UnknownOpcode, _) => "ADD takes three numbers and PRINT one; is one missing or extra?",
        (NotANumber | OutOfRange, Some(Field::Count)) if follows_message => {
            "is the count N of the message before wrong?"
        }
        (OutOfRange, Some(Field::LastCell)) => "B may not be less than A, or past the last cell",
        (NoHalt, _) => "is N too small, or the HALT missing?",
        (CutShort, Some(Field::Side | Field::Mode | Field::Cases)) => return None,
        (CutShort, Some(Field::Count)) if !follows_message => return None,
        (CutShort, Some(Field::Count)) => "is the input incomplete, or a count N too large?",
        (TextAfterEnd, _) if parse_number(found).is_err() => return None,
        (TextAfterEnd, Some(Field::AfterFinalZero)) => {
            "is a count N wrong, or are two inputs joined?"
        }
        (TextAfterEnd, _) => "is the count of cases too small, or are two inputs joined?",
        (CountTooSmall, Some(Field::Opcode)) => {
            "is the count of the message before wrong, or this message's missing?"
        }
        (CountTooSmall, _) => "is N too small?",
        (CountTooLarge, _) => "is N too large?",
        (SplitCase, _) => "is a number missing or extra?",
        (CutShort, _) => "is the count too large, or the input incomplete?",
        (MemoryFull, _) => "give the decoder a larger one",
        (PWithoutLetter, _) => "the letter p itself is written \"pc\"",
        _ => return None,
    })
}

/// `bound` is the earlier number that the limits depend on.
fn limits(field: Field, bound: u32) -> (i32, i64) {
    let of_vm = |limits: RangeInclusive<i32>| (*limits.start(), i64::from(*limits.end()));
    match field {
        Field::Count => of_vm(COUNTS),
        Field::FirstCell => of_vm(FIRST_CELLS),
        Field::LastCell => of_vm(bound as i32..=LAST_CELL as i32),
        Field::Amount => of_vm(AMOUNTS),
        Field::PrintedCell => of_vm(PRINTED_CELLS),
        Field::Side => (1, MAX_SIDE.into()),
        Field::Cases => (1, MAX_DECODED_CASES.into()),
        Field::Number => (1, i64::from(bound).pow(3)),
        Field::X | Field::Y | Field::Z => (1, bound.into()),
        // No other field is ever out of range.
        _ => (0, 0),
    }
}

fn name(field: Field) -> &'static str {
    match field {
        Field::Count => "a message's count N",
        Field::Opcode => "an opcode",
        Field::FirstCell => "ADD's first cell A",
        Field::LastCell => "ADD's last cell B",
        Field::Amount => "ADD's amount",
        Field::PrintedCell => "PRINT's cell P",
        Field::Unused => "a word after HALT",
        Field::Side => "the cube's side N",
        Field::Mode => "the mode",
        Field::Cases => "the count of cases",
        Field::Number => "the cell's number",
        Field::X => "coordinate X",
        Field::Y => "coordinate Y",
        Field::Z => "coordinate Z",
        Field::AfterFinalZero => "the final 0",
        Field::AfterLastCase => "the last case",
    }
}
