//! A `plang` input as pairs.

use std::io::{self, Write};

use decifra_core::plang::rot13;

use super::text::Text;
use crate::visible::visible;

pub fn trace(text: &mut Text<'_, '_>, output: &mut impl Write) -> io::Result<()> {
    let mut characters = text.characters().peekable();
    let mut printed = 0;
    while let Some((place, first)) = characters.next() {
        if place.column == 1 {
            writeln!(output, "line {}", place.line)?;
        }
        let (p, byte) = match first {
            b'\n' => {
                printed = 0;
                output.flush()?;
                continue;
            }
            b'p' | b'P' => match characters.next() {
                Some((_, byte)) => (char::from(first), byte),
                None => break,
            },
            _ => (' ', first),
        };
        // An accented letter is shown whole. Its first byte has a leading 1 for each of its bytes.
        let mut letter = vec![byte];
        for _ in 1..byte.leading_ones() {
            letter.extend(characters.next_if(|(_, next)| next.leading_ones() == 1).map(|it| it.1));
        }
        let read = visible(&letter);
        letter[0] = rot13(byte);
        let decoded = visible(&letter);
        let column = place.column;
        writeln!(output, "column {column}  {p} '{read}': '{decoded}' at column {}", printed + 1)?;
        printed += letter.len();
    }
    Ok(())
}
