//! Messages that are programs for a machine with 10⁶ cells (SPOJ Brasil CIFRAMG).
//!
//! A message is a count N and N words, which are [`Instruction`]s up to the first HALT. [`Vm`]
//! runs each message on a cleared [`Memory`]: a [`Fenwick`] tree where there are 4 MB for it,
//! or else a [`Trie`] or a [`Sparse`] list.

pub(crate) mod layout;
pub(crate) mod machine;
pub(crate) mod memory;
mod print;
pub(crate) mod rules;

pub use machine::{ADD, HALT, Instruction, PRINT};
pub use memory::{CELLS, Fenwick, Memory, MemoryFull, Slot, Sparse, Trie, TrieNode};
use rules::VmRules;
pub use rules::{MAX_AMOUNT, MAX_WORDS};

use crate::decoder::impl_decoder;
use crate::decoder::pipeline::Pipeline;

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
pub type Vm<'m, M> = Pipeline<VmRules, &'m mut M>;

impl_decoder!(Vm<'_, M>, where M: Memory);

impl<'m, M: Memory + ?Sized> Vm<'m, M> {
    /// Makes a decoder at the start of an input. It clears `memory` as each message begins.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(memory: &'m mut M) -> Self {
        Self::with(VmRules::new(), memory)
    }
}
