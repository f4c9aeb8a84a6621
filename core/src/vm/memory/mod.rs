//! The machine's cells.

mod contract;
mod fenwick;
mod sparse;
mod trie;

pub(crate) use contract::LAST_CELL;
pub use contract::{CELLS, Memory, MemoryFull};
pub use fenwick::Fenwick;
pub use sparse::{Slot, Sparse};
pub use trie::{Trie, TrieNode};
