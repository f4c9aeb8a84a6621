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
    let Some(first) = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next())
    else {
        return format!("the byte \"{}\"", bytes[..1].escape_ascii());
    };
    let code = u32::from(first);
    match first {
        '\u{feff}' => "U+FEFF, a byte order mark".into(),
        _ if first.is_ascii_graphic() => format!("\"{first}\""),
        _ if first.escape_debug().len() > 1 => format!("U+{code:04X}, which is invisible"),
        _ => format!("\"{first}\" (U+{code:04X})"),
    }
}
