//! A decoder for whichever format comes.

pub(crate) mod detect;
pub(crate) mod rules;

use rules::AutoRules;

use crate::auto::detect::{Format, Told};
use crate::cube::Walk;
use crate::decoder::{Decoder, engine::impl_decoder};
use crate::stream::Stream;
use crate::vm::memory::Memory;

/// A decoder that detects the format as it streams.
///
/// Its output and its faults are those of [`Format::tell`] followed by that format's decoder, and
/// blank input prints nothing. It has one more limit: over 32 characters of whitespace before a
/// first `p` are the fault [`UnknownFormat`](crate::ErrorKind::UnknownFormat).
///
/// ```
/// use decifra_core::{Auto, Decoder, Format, Told, cube::Walk, vm::Trie};
///
/// let mut memory = Trie::<100>::new();
/// let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
/// let text: Result<Vec<u8>, _> = (&mut decoder).bytes(*b"3 N 1 7").collect();
/// assert_eq!(text.unwrap(), b"3x3x3\n7 corresponde a (3,2,1)\n");
/// assert_eq!(decoder.told(), Told::Format(Format::Cube));
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "detect")]
pub struct Auto<'m, M: ?Sized> {
    stream: Stream,
    rules: AutoRules<'m, M>,
}

impl<'m, M: Memory + ?Sized> Auto<'m, M> {
    /// Makes a decoder at the start of an input. `memory` is for `vm`, and `walk` for `cube`.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(memory: &'m mut M, walk: Walk) -> Self {
        Self { stream: Stream::new(), rules: AutoRules::new(memory, walk) }
    }

    /// The format that it has found. After [`UnknownFormat`](crate::ErrorKind::UnknownFormat)
    /// this stays `NeedsInput`.
    #[doc(alias = "format")]
    pub fn told(&self) -> Told {
        self.rules.detector.told
    }

    /// Starts on a new input whose format is known, so that nothing is detected. In a server, this
    /// holds for the next job.
    #[doc(alias = "set_format")]
    pub fn reset_as(&mut self, format: Format) {
        self.reset();
        self.rules.detector.told = Told::Format(format);
        self.rules.named = Some(format);
    }
}

impl_decoder!(impl[M: Memory + ?Sized] for Auto<'_, M>);
