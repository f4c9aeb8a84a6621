//! Which format an input is.

use crate::text::{Text, WHITESPACE};
use crate::{Format, Machine, Refusal};

/// The format, or `None` for an input of only whitespace.
pub fn detect(input: &[u8]) -> Result<Option<Format>, Refusal> {
    // Only the first 4,096 bytes count, and then the input has not ended unless they have a Ctrl-Z.
    let window = &input[..input.len().min(4096)];
    let has_ended = window.len() < 4096 || window.contains(&0x1A);
    let mut text = Text::new(if has_ended { window } else { without_half_a_character(window) });
    let no_answer = ("UnknownFormat", text.end());

    let whitespace = text.leading(WHITESPACE);
    if !text.has_word(WHITESPACE) {
        return if has_ended { Ok(None) } else { Err(no_answer) };
    }
    if text.leading(b"pP") > 0 {
        let too_late = ("UnknownFormat", text.place());
        return if whitespace > 32 { Err(too_late) } else { Ok(Some(Format::Plang)) };
    }
    let mut word = || {
        let is_whole = text.has_word(WHITESPACE) && text.has_whole_word(WHITESPACE);
        if is_whole || has_ended {
            Ok(text.any_word(WHITESPACE).unwrap_or_default())
        } else {
            Err(no_answer)
        }
    };
    let (first, place) = word()?;
    let number = str::from_utf8(&first).ok().filter(|first| first.len() <= 32);
    Ok(Some(match number.and_then(|number| number.parse::<i128>().ok()) {
        None => return Err(("UnknownFormat", place)),
        Some(0) => Format::Vm(Machine::Ledger),
        Some(_) if matches!(&word()?.0[..], b"N" | b"n" | b"C" | b"c") => Format::Cube,
        Some(_) => Format::Vm(Machine::Ledger),
    }))
}

/// What may be the start of a BOM or a no-break space has no meaning yet.
fn without_half_a_character(window: &[u8]) -> &[u8] {
    let is_at_line_start = |rest: &&[u8]| Text::new(rest).end().1 == 1;
    let bom = window.strip_suffix(b"\xef").or(window.strip_suffix(b"\xef\xbb"));
    bom.filter(is_at_line_start).or(window.strip_suffix(b"\xc2")).unwrap_or(window)
}
