//! Joins the rules of `vm` to the loops that every decoder has.

use super::memory::Memory;
use super::rules::VmRules;
use crate::decoder::engine::impl_decoder;
use crate::stream::Stream;

/// The decoder of `vm`. Each message gives a line, `MENSAGEM: [text]`.
///
/// ```
/// use decifra_core::{Decoder, vm::{Trie, Vm}};
///
/// let mut memory = Trie::<100>::new();
/// let input = *b"7\n18 1 1 1 42 1 0\n0\n";
/// let text: Result<Vec<u8>, _> = Vm::new(&mut memory).bytes(input).collect();
/// assert_eq!(text.unwrap(), b"MENSAGEM: [B]\n");
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Vm<'m, M: ?Sized> {
    stream: Stream,
    rules: VmRules<&'m mut M>,
}

impl<'m, M: Memory + ?Sized> Vm<'m, M> {
    /// Makes a decoder at the start of an input. It clears `memory` as each message begins.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(memory: &'m mut M) -> Self {
        Self { stream: Stream::new(), rules: VmRules::new(memory) }
    }
}

impl_decoder!(impl[M: Memory + ?Sized] for Vm<'_, M>);
