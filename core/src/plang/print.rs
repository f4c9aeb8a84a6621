//! What `plang` prints.

use super::rules::{Pair, PlangRules};
use crate::print::{Print, Queue};
use crate::rules::Taken;

impl Print<()> for PlangRules {
    const IS_INLINED: bool = true;

    /// The `p` is dropped. ROT13 leaves all but letters alone.
    #[inline(always)]
    fn print(Pair { byte, .. }: Pair, _: &mut (), _: &mut Queue) -> Taken<u8> {
        Ok(Some(ROT13.get(usize::from(byte)).copied().unwrap_or(byte)))
    }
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
