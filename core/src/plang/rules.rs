//! The statement of `plang`.

use crate::fault::{ErrorKind, Expected};
use crate::stream::{Character, Rules, Source, Step, Stop, Stream, Token};

/// The rules have no state of their own: a `p` that waits for its letter is the stream's token.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct PlangRules<S = Printer>(pub(crate) S);

/// What receives each character, with the token in front of it: its `p`, or nothing. It may
/// return a byte to print.
pub(crate) trait PlangSink {
    fn character(&mut self, token: &Token, byte: u8) -> Option<u8>;
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Printer;

impl PlangSink for Printer {
    #[inline(always)]
    fn character(&mut self, _: &Token, byte: u8) -> Option<u8> {
        Some(ROT13.get(usize::from(byte)).copied().unwrap_or(byte))
    }
}

impl<S: PlangSink> PlangRules<S> {
    /// Drops the `p`, if there is one, and decodes the character after it.
    #[inline(always)]
    fn decode(&mut self, character: Character, stream: &mut Stream) -> Option<u8> {
        let decoded = self.0.character(&stream.token, character.byte);
        stream.token.end_with(character);
        decoded
    }

    pub(crate) fn reset(&mut self) {}
}

impl<S: PlangSink> Rules for PlangRules<S> {
    #[inline(always)]
    fn on_common_bytes(&mut self, mut next: impl Source, stream: &mut Stream) -> Option<Step> {
        loop {
            let after_p = !stream.token.is_empty();
            let byte = next()?;
            match (after_p, byte) {
                (false, b'p') => stream.token.push(b'p'),
                (false, b' ') | (true, b' '..=b'~') => {
                    return Some(
                        self.decode(Character::plain(byte), stream)
                            .map_or(Step::Check, Step::Write),
                    );
                }
                _ => return Some(Step::Normalise(byte)),
            }
        }
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) {
        let after_p = !stream.token.is_empty();
        match (after_p, character.byte) {
            // A `p` is dropped...
            (false, p) if is_p(p) => stream.token.push(p),
            // ...and no other letter may stand in its place.
            (false, letter) if letter.is_ascii_alphabetic() => {
                stream.token.push(letter);
                stream.stop_at_token(ErrorKind::LetterWithoutP);
            }
            // Something must follow a `p` on its line.
            (true, b'\n') => stream.stop_at_token(ErrorKind::PWithoutLetter),
            // That is decoded. ROT13 leaves all but letters alone, so the rest need no `p`.
            (true | false, _) => {
                if let Some(decoded) = self.decode(character, stream) {
                    stream.output.push(decoded);
                }
            }
        }
    }

    fn on_end(&mut self, stream: &mut Stream) {
        if !stream.token.is_empty() {
            return stream.stop_at_token(ErrorKind::PWithoutLetter);
        }
        // The output ends with a line end even if the input does not.
        if stream.token.start.column > 1
            && let Some(byte) = self.0.character(&stream.token, b'\n')
        {
            stream.output.push(byte);
        }
        stream.stop(Stop::Done);
    }

    fn expected(&self) -> Expected {
        Expected::default()
    }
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
