//! The P language with ROT13: each letter is rotated by 13 and has a `p` put before it.

use crate::engine::{Engine, Rules};
use crate::line::Line;
use crate::token::{Cut, Token};
use crate::{Decoder, End, ErrorKind, Place, Progress};

/// The decoder of `plang`. Each line of input gives one line of output.
///
/// Bytes that are not ASCII letters stand for themselves, with or without a `p`.
///
/// ```
/// use decifra_core::{Decoder, plang::Plang};
///
/// let text: Result<Vec<u8>, _> = Plang::new().bytes(*b"pHpzp pqpvpn, pcpbpe").collect();
/// assert_eq!(text.unwrap(), b"Um dia, por\n");
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plang {
    engine: Engine,
    rules: Letters,
}

impl Plang {
    /// Makes a decoder at the start of an input.
    pub const fn new() -> Self {
        Self { engine: Engine::new(), rules: Letters { p: None } }
    }
}

impl Default for Plang {
    fn default() -> Self {
        Self::new()
    }
}

impl Decoder for Plang {
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        self.engine.decode(&mut self.rules, input, output)
    }

    fn reset(&mut self) {
        *self = Self::new();
    }

    fn place(&self) -> Place {
        self.engine.place()
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Letters {
    /// A `p` or `P` that waits for its letter.
    p: Option<u8>,
}

impl Rules for Letters {
    fn cut(&self) -> Cut {
        Cut::Byte
    }

    fn take(
        &mut self,
        token: &mut Token<'_>,
        line: &mut Line<'_>,
    ) -> Result<Option<End>, ErrorKind> {
        match (self.p.take(), token.bytes.first()) {
            (Some(p), None | Some(b'\n')) => {
                token.bytes = if p == b'p' { b"p" } else { b"P" };
                token.place.column -= 1;
                return Err(ErrorKind::PWithoutLetter);
            }
            (None, Some(&p)) if is_p(p) => self.p = Some(p),
            (None, Some(byte)) if byte.is_ascii_alphabetic() => {
                return Err(ErrorKind::LetterWithoutP);
            }
            (_, Some(&byte)) => _ = line.text(&[rot13(byte)]),
            (None, None) => {
                if token.place.column > 1 {
                    line.text(b"\n");
                }
                return Ok(Some(End::Complete));
            }
        }
        Ok(None)
    }

    #[cfg(feature = "simd")]
    fn take_many(&mut self, run: &mut crate::simd::Run<'_>) {
        // The fast path starts at a `p`, not after one.
        if self.p.is_none() {
            run.plang();
        }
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
