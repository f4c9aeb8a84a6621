//! Shows a faulty word so that its reader can see what is wrong with it.

use core::fmt::{self, Display, Formatter};

/// The start of a word. Readable characters are shown as they are, and the rest are escaped.
pub(crate) struct Quoted<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) is_whole: bool,
}

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for chunk in self.bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    _ if character.is_ascii() => (character as u8).escape_ascii().fmt(f),
                    _ if is_invisible(character) => write!(f, "<{}>", CodePoint(character)),
                    _ => character.fmt(f),
                }?;
            }
            // If only the start of the word was kept, invalid bytes at its end may be half of a
            // valid character, so they are left out.
            let is_last = chunk.invalid().as_ptr_range().end == self.bytes.as_ptr_range().end;
            if self.is_whole || !is_last {
                chunk.invalid().escape_ascii().fmt(f)?;
            }
        }
        f.write_str(if self.is_whole { "" } else { "..." })
    }
}

pub(crate) struct CodePoint(pub char);

impl Display for CodePoint {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "U+{:04X}", u32::from(self.0))
    }
}

/// The first character that is invisible or could be mistaken for ASCII, as the minus sign U+2212
/// can. Every character is suspect, except printable ASCII and the accented Latin letters.
pub(crate) fn first_suspect(word: &[u8]) -> Option<char> {
    let mut characters = word.utf8_chunks().flat_map(|chunk| chunk.valid().chars());
    characters.find(|character| !matches!(character, ' '..='~' | 'ª' | 'º' | 'À'..='Ö' | 'Ø'..='ÿ'))
}

/// The controls, spaces, joiners, accents and selectors that have no glyph of their own. Unicode's
/// whole table would take kilobytes of flash, and a character that this misses is still named.
pub(crate) fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0..=0x1F
            | 0x7F..=0xA0
            | 0xAD
            | 0x300..=0x36F
            | 0x61C
            | 0x1680
            | 0x180B..=0x180F
            | 0x2000..=0x200F
            | 0x2028..=0x202F
            | 0x205F..=0x206F
            | 0x3000
            | 0xFE00..=0xFE0F
            | 0xFEFF
            | 0xFFF0..=0xFFFB
            | 0xE_0000..
    )
}
