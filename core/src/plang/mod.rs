//! The P language with ROT13: each letter is rotated by 13 and has a `p` put before it.

pub(crate) mod rules;

pub use rules::rot13;
use rules::{PlangRules, Printer};

use crate::decoder::engine::impl_decoder;
use crate::stream::Stream;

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
    stream: Stream,
    rules: PlangRules,
}

impl Plang {
    /// Makes a decoder at the start of an input.
    #[inline(always)] // See `Stream::new`.
    pub const fn new() -> Self {
        Self { stream: Stream::new(), rules: PlangRules(Printer) }
    }
}

impl Default for Plang {
    fn default() -> Self {
        Self::new()
    }
}

impl_decoder!(impl[] for Plang);
