//! Makes text from outside safe to show: no byte of it is invisible or drives the terminal.

/// `escape_debug` would escape these too, but they are harmless.
const PLAIN: [char; 3] = ['\\', '"', '\''];

/// Escapes what has no glyph, and bytes that are not UTF-8.
pub fn visible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        // Whole pieces are escaped, since a character alone would be escaped if it is an accent
        // that belongs to the letter before it.
        for piece in chunk.valid().split_inclusive(PLAIN) {
            let before_plain = piece.trim_end_matches(PLAIN);
            text.extend(before_plain.escape_debug());
            text.push_str(&piece[before_plain.len()..]);
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// Returns true if `bytes` stop in the middle of a character of UTF-8.
pub fn is_cut_character(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none())
}

/// Names the character that `bytes` start with, by its code point if it could be mistaken.
pub fn name_character(bytes: &[u8]) -> String {
    let valid_start = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let Some(first) = valid_start.chars().next() else {
        return format!("the byte \"{}\"", visible(&bytes[..1]));
    };
    let code = u32::from(first);
    let is_escaped = visible(first.to_string().as_bytes()).starts_with('\\');
    if first == '\u{feff}' {
        "U+FEFF, a byte order mark".into()
    } else if first.is_ascii_graphic() {
        format!("\"{first}\"")
    } else if is_escaped {
        format!("U+{code:04X}, which is invisible")
    } else {
        format!("\"{first}\" (U+{code:04X})")
    }
}
