//! Makes text from outside safe to show: no byte of it is invisible or drives the terminal.

use std::fmt::Write;

/// Escapes what has no glyph, and bytes that are not UTF-8.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\\' | '"' | '\'' => text.push(character),
                _ => text.extend(character.escape_debug()),
            }
        }
        _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

/// Names the character that `bytes` start with, by its code point if it could be mistaken.
pub fn name_character(bytes: &[u8]) -> String {
    match bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some('\u{feff}') => "U+FEFF, a byte order mark".into(),
        Some(it) if it.is_ascii_graphic() => format!("\"{it}\""),
        Some(it) if it.escape_debug().len() > 1 => {
            format!("U+{:04X}, which is invisible", u32::from(it))
        }
        Some(it) => format!("\"{it}\" (U+{:04X})", u32::from(it)),
        None => format!("the byte \"{}\"", bytes[..1].escape_ascii()),
    }
}
