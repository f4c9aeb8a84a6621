//! The P language with ROT13: each letter is rotated by 13 and has a `p` put before it.

mod print;
pub(crate) mod rules;

pub use print::rot13;
use rules::PlangRules;

use crate::decoder::impl_decoder;
use crate::decoder::pipeline::Pipeline;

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
pub type Plang = Pipeline<PlangRules>;

impl_decoder!(Plang);

impl Plang {
    /// Makes a decoder at the start of an input.
    #[inline(always)] // See `Stream::new`.
    pub const fn new() -> Self {
        Self::with(PlangRules, ())
    }
}

impl Default for Plang {
    fn default() -> Self {
        Self::new()
    }
}
