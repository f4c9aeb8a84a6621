//! Messages that are programs for a machine with 10⁶ cells (SPOJ Brasil CIFRAMG).
//!
//! A message is a count N and N words, which are [`Instruction`]s up to the first HALT. [`Vm`]
//! runs each message on a cleared [`Memory`]: a [`Fenwick`] tree where there are 4 MB for it,
//! or else a [`Trie`] or a [`Sparse`] list.

mod decoder;
pub(crate) mod layout;
pub(crate) mod machine;
pub(crate) mod memory;
pub(crate) mod rules;

pub use decoder::Vm;
pub use machine::{ADD, HALT, Instruction, PRINT};
pub use memory::{CELLS, Fenwick, Memory, MemoryFull, Slot, Sparse, Trie, TrieNode};
pub use rules::{MAX_AMOUNT, MAX_WORDS};
