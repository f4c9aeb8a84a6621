//! A memory for chips with kilobytes, whose ADD and PRINT take a bounded time.
//!
//! It is a digital search tree. Every node holds one cell and its difference. A search that has not
//! found its cell goes left or right by the cell's next bit, from the lowest up:
//!
//! ```text
//!            7            after adding cells 7, 4, 5, 2 and 8 in that order
//!        0 /   \ 1
//!         4     5
//!     0 /   \ 1
//!      8     2
//! ```
//!
//! A cell has 20 bits, so no search passes more than 21 nodes, and nothing is ever rebalanced.

use core::mem;

use super::contract::{CELLS, Memory, MemoryFull, add_at_edges};

/// The cells as a tree of up to `N` differences that are not zero, at 12 bytes each.
///
/// It holds exactly what a [`Sparse<N>`](super::Sparse) does. But the time of an ADD or a PRINT
/// has a bound that depends on neither `N` nor the cells, and clearing takes constant time. Only
/// [`value`](Memory::value), which decoding never calls, visits every entry.
///
/// A new trie is all zero bytes, so a static one takes no flash.
///
/// ```
/// use decifra_core::vm::{Memory, MemoryFull, Trie};
///
/// let mut memory = Trie::<2>::new();
/// assert_eq!(memory.add(10, 19, 7), Ok(()));
/// assert_eq!(memory.add(30, 39, 7), Err(MemoryFull));
/// assert_eq!(memory.add(20, 39, 7), Ok(()));
/// assert_eq!(memory.value(39), 7);
/// ```
///
/// Its links have 16 bits, so `N` is at most 65,535:
///
/// ```compile_fail,E0080
/// let memory = decifra_core::vm::Trie::<65_536>::new();
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "digital search tree")]
pub struct Trie<const N: usize> {
    header: TrieNode,
    nodes: [TrieNode; N],
}

impl<const N: usize> Trie<N> {
    /// Makes a memory with every cell at zero.
    pub const fn new() -> Self {
        const { assert!(N <= Link::MAX as usize, "a `Trie` holds at most 65,535 differences") };
        Self { header: TrieNode::EMPTY, nodes: [TrieNode::EMPTY; N] }
    }
}

impl<const N: usize> Default for Trie<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// Twelve bytes of a trie whose size is known only at run time.
///
/// A slice of these is a [`Memory`] like [`Trie`]. Its first node keeps track of the others, so
/// N + 1 nodes hold N differences, up to 65,535.
///
/// ```
/// use decifra_core::vm::{Memory, MemoryFull, TrieNode};
///
/// let memory: &mut [TrieNode] = &mut [TrieNode::EMPTY; 2 + 1];
/// assert_eq!(memory.add(10, 19, 7), Ok(()));
/// assert_eq!(memory.add(30, 39, 7), Err(MemoryFull));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct TrieNode {
    /// In the header, this counts the nodes that have been taken since the last clearing.
    cell: u32,
    difference: i32,
    /// In the header, these are `ROOT` and `FREE`. A free node has only `FREE`.
    links: [Link; 2],
}

impl TrieNode {
    /// What a new memory is filled with. It is all zero bytes.
    pub const EMPTY: Self = Self { cell: 0, difference: 0, links: [NOWHERE; 2] };
}

/// The number of a node, from 1.
type Link = u16;
const NOWHERE: Link = 0;

/// The header's link to the root.
const ROOT: usize = 0;
/// The link to the next node in the list of those that have been freed.
const FREE: usize = 1;

/// Where `link` leads among the nodes. `NOWHERE` wraps round to an index that no slice has.
fn index(link: Link) -> usize {
    usize::from(link).wrapping_sub(1)
}

/// The link on one `side` of `parent`, which leads to `child`. Both are indices, and if there is no
/// such parent, the link is the header's.
#[derive(Clone, Copy)]
struct Branch {
    parent: usize,
    side: usize,
    child: usize,
}

/// The branch that leads to the node of `cell`, or from which that node would hang.
fn search(header: &TrieNode, nodes: &[TrieNode], cell: u32) -> Branch {
    let mut parent = index(NOWHERE);
    let mut child = index(header.links[ROOT]);
    // The lowest bit is the side that was taken last, which at first is `ROOT`.
    let mut bits = cell << 1;
    while let Some(node) = nodes.get(child)
        && node.cell != cell
    {
        bits >>= 1;
        parent = child;
        child = index(node.links[bits as usize % 2]);
    }
    Branch { parent, side: bits as usize % 2, child }
}

fn difference(header: &TrieNode, nodes: &[TrieNode], cell: u32) -> i32 {
    nodes.get(search(header, nodes, cell).child).map_or(0, |node| node.difference)
}

/// A free node has a difference of 0, so every node that was ever taken may be summed.
fn value(header: &TrieNode, nodes: &[TrieNode], cell: u32) -> i32 {
    let taken = nodes.iter().take(header.cell as usize);
    let up_to_cell = taken.filter(|node| node.cell <= cell && cell < CELLS);
    up_to_cell.fold(0, |value, node| value.wrapping_add(node.difference))
}

/// A trie that is being changed. It has no N in its type, so all sizes share their code.
struct Editor<'a> {
    header: &'a mut TrieNode,
    nodes: &'a mut [TrieNode],
}

impl Editor<'_> {
    fn add(mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        add_at_edges(first, last, amount, |cell, by| self.change(cell, by))
    }

    /// Adds to one difference.
    fn change(&mut self, cell: u32, by: i32) -> Result<(), MemoryFull> {
        let branch = search(self.header, self.nodes, cell);
        let Some(node) = self.nodes.get_mut(branch.child) else {
            let leaf = self.allocate(TrieNode { cell, difference: by, links: [NOWHERE; 2] })?;
            self.relink(branch, leaf);
            return Ok(());
        };
        node.difference = node.difference.wrapping_add(by);
        if node.difference == 0 {
            self.remove(branch);
        }
        Ok(())
    }

    /// Stores `leaf` in a node that has been freed, or else in one that was never taken.
    fn allocate(&mut self, leaf: TrieNode) -> Result<Link, MemoryFull> {
        let freed = self.header.links[FREE];
        if let Some(node) = self.nodes.get_mut(index(freed)) {
            self.header.links[FREE] = mem::replace(node, leaf).links[FREE];
            return Ok(freed);
        }
        let fresh = Link::try_from(self.header.cell + 1).or(Err(MemoryFull))?;
        *self.nodes.get_mut(index(fresh)).ok_or(MemoryFull)? = leaf;
        self.header.cell += 1;
        Ok(fresh)
    }

    /// Removes the entry that `branch` leads to. A search for any cell below it passes through its
    /// node, so that node can take over the entry of a leaf, and the leaf is freed in its place.
    fn remove(&mut self, branch: Branch) {
        let mut last = branch;
        while let Some(node) = self.nodes.get(last.child)
            && node.links != [NOWHERE; 2]
        {
            let side = usize::from(node.links[0] == NOWHERE);
            last = Branch { parent: last.child, side, child: index(node.links[side]) };
        }
        self.relink(last, NOWHERE);
        let Some(leaf) = self.nodes.get_mut(last.child) else { return };
        let cell = leaf.cell;
        let difference = mem::take(&mut leaf.difference);
        leaf.links[FREE] = mem::replace(&mut self.header.links[FREE], last.child as Link + 1);
        if let Some(node) = self.nodes.get_mut(branch.child) {
            node.cell = cell;
            node.difference = difference;
        }
    }

    fn relink(&mut self, branch: Branch, child: Link) {
        let parent = self.nodes.get_mut(branch.parent).unwrap_or(self.header);
        parent.links[branch.side % 2] = child;
    }
}

impl<const N: usize> Memory for Trie<N> {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        Editor { header: &mut self.header, nodes: &mut self.nodes }.add(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        difference(&self.header, &self.nodes, cell)
    }

    fn value(&self, cell: u32) -> i32 {
        value(&self.header, &self.nodes, cell)
    }

    fn clear(&mut self) {
        self.header = TrieNode::EMPTY;
    }
}

impl Memory for [TrieNode] {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        let editor = match self {
            [header, nodes @ ..] => Editor { header, nodes },
            [] => Editor { header: &mut TrieNode::default(), nodes: &mut [] },
        };
        editor.add(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        self.split_first().map_or(0, |(header, nodes)| difference(header, nodes, cell))
    }

    fn value(&self, cell: u32) -> i32 {
        self.split_first().map_or(0, |(header, nodes)| value(header, nodes, cell))
    }

    fn clear(&mut self) {
        if let Some(header) = self.first_mut() {
            *header = TrieNode::EMPTY;
        }
    }
}
