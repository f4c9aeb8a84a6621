//! The statement of `plang`.

use crate::error::{ErrorKind, Expected};
use crate::stream::{Character, Rules, Step, Stop, Stream};

/// The rules have no state of their own: a `p` that waits for its letter is the stream's token.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct PlangRules;

impl PlangRules {
    pub(crate) fn reset(&mut self) {}
}

impl Rules for PlangRules {
    #[inline(always)]
    fn on_common_byte(&mut self, byte: u8, stream: &mut Stream) -> Option<Step> {
        let after_p = !stream.token.is_empty();
        match (after_p, byte) {
            (false, b'p') => Some(hold(byte, stream)),
            (false, b' ') | (true, b' '..=b'~') => Some(decode(Character::plain(byte), stream)),
            _ => None,
        }
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) -> Step {
        let after_p = !stream.token.is_empty();
        match (after_p, character.byte) {
            // A `p` is dropped...
            (false, p) if is_p(p) => hold(p, stream),
            // ...and no other letter may stand in its place.
            (false, letter) if letter.is_ascii_alphabetic() => {
                hold(letter, stream);
                stream.stop_at_token(ErrorKind::LetterWithoutP);
                Step::Check
            }
            // Something must follow a `p` on its line.
            (true, b'\n') => {
                stream.stop_at_token(ErrorKind::PWithoutLetter);
                Step::Check
            }
            // That is decoded. ROT13 leaves all but letters alone, so the rest need no `p`.
            (true | false, _) => decode(character, stream),
        }
    }

    fn on_end(&mut self, stream: &mut Stream) {
        if !stream.token.is_empty() {
            return stream.stop_at_token(ErrorKind::PWithoutLetter);
        }
        // The output ends with a line end even if the input does not.
        if stream.token.start.column > 1 {
            stream.output.push(b'\n');
        }
        stream.stop(Stop::Done);
    }

    fn expected(&self) -> Expected {
        Expected::default()
    }
}

/// Keeps a letter as the token: a `p` until its own letter comes, or any other for its fault.
#[inline(always)]
fn hold(byte: u8, stream: &mut Stream) -> Step {
    stream.token.push(byte);
    Step::Continue
}

/// Drops the `p`, if there is one, and decodes the character after it.
#[inline(always)]
fn decode(character: Character, stream: &mut Stream) -> Step {
    stream.token.end_with(character);
    Step::Write(ROT13.get(usize::from(character.byte)).copied().unwrap_or(character.byte))
}

pub(crate) fn is_p(byte: u8) -> bool {
    matches!(byte, b'p' | b'P')
}

/// Rotates an ASCII letter by 13, which both enciphers and deciphers it. Other bytes stay.
///
/// ```
/// assert_eq!(b"Bv!".map(decifra_core::plang::rot13), *b"Oi!");
/// ```
pub const fn rot13(byte: u8) -> u8 {
    match byte {
        b'A'..=b'M' | b'a'..=b'm' => byte + 13,
        b'N'..=b'Z' | b'n'..=b'z' => byte - 13,
        _ => byte,
    }
}

/// [`rot13`] of each ASCII byte. Looking it up takes fewer instructions on a chip, and avoids a
/// branch that no processor can predict.
static ROT13: [u8; 128] = {
    let mut table = [0; _];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = rot13(byte as u8);
        byte += 1;
    }
    table
};
