//! The P language of the statement.

use crate::Conclusion;
use crate::text::Text;

const PLAIN: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ROT13: &[u8] = b"nopqrstuvwxyzabcdefghijklmNOPQRSTUVWXYZABCDEFGHIJKLM";

pub fn decode(mut text: Text, output: &mut Vec<u8>) -> Conclusion {
    while let Some((character, place)) = text.character() {
        match character {
            b'p' | b'P' => match text.character() {
                None | Some((b'\n', _)) => return Err(("PWithoutLetter", place)),
                Some((next, _)) => output.push(
                    ROT13.iter().position(|&letter| letter == next).map_or(next, |at| PLAIN[at]),
                ),
            },
            _ if PLAIN.contains(&character) => return Err(("LetterWithoutP", place)),
            _ => output.push(character),
        }
    }
    if output.last().is_some_and(|&last| last != b'\n') {
        output.push(b'\n');
    }
    Ok(text.place())
}
