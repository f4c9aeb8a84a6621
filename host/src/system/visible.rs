//! Makes text from outside safe to show: no byte of it is invisible or drives the terminal.

use std::fmt::Write;

/// Escapes what has no glyph, and bytes that are not UTF-8.
pub fn visible(bytes: &[u8]) -> String {
    const PLAIN: [char; 3] = ['\\', '"', '\''];
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        // A string's `escape_debug` leaves an accent that follows its letter, but not quotes.
        for piece in chunk.valid().split_inclusive(PLAIN) {
            let before = piece.trim_end_matches(PLAIN);
            _ = write!(text, "{}{}", before.escape_debug(), &piece[before.len()..]);
        }
        _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// Names the character that `bytes` start with, by its code point if it could be mistaken.
pub fn name_character(bytes: &[u8]) -> String {
    let Some(first) = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next())
    else {
        return format!("the byte \"{}\"", visible(&bytes[..1]));
    };
    let shown = visible(first.to_string().as_bytes());
    let code = u32::from(first);
    match first {
        '\u{feff}' => "U+FEFF, a byte order mark".into(),
        _ if first.is_ascii_graphic() => format!("\"{first}\""),
        _ if shown.starts_with('\\') => format!("U+{code:04X}, which is invisible"),
        _ => format!("\"{first}\" (U+{code:04X})"),
    }
}
