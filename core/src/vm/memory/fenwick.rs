//! The whole memory, as a Fenwick tree of differences.

use core::fmt;
use core::mem::MaybeUninit;
use core::ops::Range;

use super::contract::{CELLS, Memory, MemoryFull, edges};

/// The textbook's update loop, for a tree of radix 2 whose nodes count from 0.
///
/// Node i holds the sum of the differences from `i & (i + 1)` to i. The next node whose sum
/// includes them is found by setting the lowest 0 bit of i: 4 = 100₂ leads to 101₂, 111₂, 1111₂...
fn visit_binary(nodes: &mut [i32], mut i: usize, mut change: impl FnMut(&mut i32)) {
    while let Some(node) = nodes.get_mut(i) {
        change(node);
        i |= i + 1;
    }
}

/// On a 16-bit chip the arrays are empty. Otherwise the compiler would refuse the type as too big,
/// before `IS_POSSIBLE` could say what to use instead.
const FITS: bool = usize::BITS >= 32;
const NODES: usize = if FITS { CELLS as usize } else { 0 };
/// After this many ADDs, zeroing the whole tree takes no longer than reading the message did.
const LOGGED_ADDS: usize = if FITS { 8192 } else { 0 };

/// All 10⁶ cells, as a Fenwick tree in an array of 10⁶ `i32`. It is never full.
///
/// At 4 MB it is too large for a stack, so declare it as a `static`. A new tree is all zero
/// bytes, and so takes no flash. In RAM that nothing zeroes, use [`init`](Self::init).
///
/// ```
/// use decifra_core::vm::{Fenwick, Memory};
/// use static_cell::ConstStaticCell;
///
/// static TREE: ConstStaticCell<Fenwick> = ConstStaticCell::new(Fenwick::new());
///
/// let tree = TREE.take();
/// tree.add(10, 999_999, 7)?;
/// assert_eq!((tree.difference(10), tree.difference(11), tree.value(11)), (7, 0, 7));
/// # Ok::<(), decifra_core::vm::MemoryFull>(())
/// ```
///
/// # Radix
///
/// The tree holds each cell's difference from the cell before it. Node i holds the sum of the
/// `RADIX`ᵏ differences that end at i, where k counts the low digits of i that are `RADIX - 1`.
/// `Fenwick<2>` is the textbook tree. A wider radix, up to 1024, has fewer levels for ADD to
/// update, and more nodes that hold a single difference.
///
/// The default, 1008, has only two levels, like a square-root decomposition: single differences,
/// and one sum for each block of 1008. That suits decoding, which reads only differences. Prefix
/// sums are needed only for a cell's [`value`](Memory::value), as `decifra trace` shows it.
#[doc(alias = "BIT", alias = "binary indexed tree")]
pub struct Fenwick<const RADIX: usize = 1008> {
    nodes: [i32; NODES],
    /// The two cells whose differences each ADD changed. Clearing visits only their nodes, unless
    /// the log has filled up.
    log: [[u32; 2]; LOGGED_ADDS],
    logged: usize,
}

impl<const RADIX: usize> Fenwick<RADIX> {
    const IS_POSSIBLE: () = {
        assert!(FITS, "a 16-bit chip cannot address the 4 MB of `Fenwick`; use `Trie` or `Sparse`");
        assert!(2 <= RADIX && RADIX <= 1024, "the radix must be from 2 to 1024");
    };

    /// Makes a tree with every cell at zero.
    #[expect(clippy::new_without_default, reason = "`default` would build 4 MB on the stack")]
    pub const fn new() -> Self {
        let () = Self::IS_POSSIBLE;
        Self { nodes: [0; _], log: [[0; 2]; _], logged: 0 }
    }

    /// Makes the same tree in place, whatever `room` held, and without passing it over the stack.
    ///
    /// ```
    /// use decifra_core::vm::{Fenwick, Memory};
    ///
    /// let small_stack = std::thread::Builder::new().stack_size(32 * 1024);
    /// let job = small_stack.spawn(|| {
    ///     let mut room = Box::<Fenwick>::new_uninit();
    ///     Fenwick::init(&mut room).value(999_999)
    /// });
    /// assert_eq!(job.unwrap().join().unwrap(), 0);
    /// ```
    #[expect(unsafe_code, reason = "safe code can only move a whole value into a `MaybeUninit`")]
    pub fn init(room: &mut MaybeUninit<Self>) -> &mut Self {
        let () = Self::IS_POSSIBLE;
        // SAFETY: `room` is ours to write, and every field is made of integers, for which zero
        // bytes are a valid value.
        unsafe {
            room.as_mut_ptr().write_bytes(0, 1);
            room.assume_init_mut()
        }
    }

    fn wipe(&mut self) {
        if cfg!(target_os = "none") {
            // In a build for size, `memset` stores only one word in each turn of its loop. Hiding
            // the zeros from the compiler makes it copy them instead, several words at a time.
            let zeros = core::hint::black_box([0; 16]);
            self.nodes.as_chunks_mut().0.fill(zeros);
        } else {
            self.nodes.fill(0);
        }
    }

    /// Visits the nodes whose sums include the difference of `cell`.
    ///
    /// Each level cuts the cells into blocks of `width`, and keeps a block's sum in the node of its
    /// last cell. In radix 10, cell 123 is counted in nodes 123, 129, 199, 999 and so on. If blocks
    /// of two levels end at the same cell, its node holds the wider one: cell 129 is counted in
    /// node 129 once, not twice.
    fn visit(nodes: &mut [i32; NODES], cell: u32, mut change: impl FnMut(&mut i32)) {
        if RADIX == 2 {
            return visit_binary(nodes, cell as usize, change);
        }
        let mut index = cell as usize;
        let mut block = cell as usize;
        let mut width = 1;
        while width <= NODES {
            block /= RADIX;
            width *= RADIX;
            let parent = block * width + (width - 1);
            // Parents lie further right, so none exists once a node is past the end.
            let Some(node) = nodes.get_mut(index) else { return };
            if index != parent {
                change(node);
            }
            index = parent;
        }
    }

    /// The sum of the nodes of `blocks` on the level of `width`.
    fn sum(&self, blocks: Range<usize>, width: usize) -> i32 {
        let add = |sum: i32, node: &i32| sum.wrapping_add(*node);
        if width == 1 {
            // These nodes are neighbours. Given a slice, the compiler sums them in vectors.
            return self.nodes.get(blocks).unwrap_or_default().iter().fold(0, add);
        }
        blocks.filter_map(|block| self.nodes.get((block + 1) * width - 1)).fold(0, add)
    }
}

impl<const RADIX: usize> Memory for Fenwick<RADIX> {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        if let Some([up, down]) = edges(first, last) {
            Self::visit(&mut self.nodes, up, |node| *node = node.wrapping_add(amount));
            Self::visit(&mut self.nodes, down, |node| *node = node.wrapping_sub(amount));
            if let Some(slot) = self.log.get_mut(self.logged) {
                *slot = [up, down];
                self.logged += 1;
            }
        }
        Ok(())
    }

    fn difference(&self, cell: u32) -> i32 {
        let Some(&(mut difference)) = self.nodes.get(cell as usize) else { return 0 };
        // If this node sums a whole block, subtract the rest of the block, level by level.
        let mut block = cell as usize;
        let mut width = 1;
        while block % RADIX == RADIX - 1 {
            difference = difference.wrapping_sub(self.sum(block + 1 - RADIX..block, width));
            block /= RADIX;
            width *= RADIX;
        }
        difference
    }

    fn value(&self, cell: u32) -> i32 {
        // A value is a prefix sum. Each digit of the prefix's length says how many blocks of one
        // level it has: in radix 10, 124 cells are 4 single nodes, 2 blocks of 10, and 1 of 100.
        let mut blocks = if cell < CELLS { cell as usize + 1 } else { 0 };
        let mut width = 1;
        let mut value = 0_i32;
        while blocks > 0 {
            value = value.wrapping_add(self.sum(blocks - blocks % RADIX..blocks, width));
            blocks /= RADIX;
            width *= RADIX;
        }
        value
    }

    fn clear(&mut self) {
        if self.logged < LOGGED_ADDS {
            for &cell in self.log[..self.logged].as_flattened() {
                Self::visit(&mut self.nodes, cell, |node| *node = 0);
            }
        } else {
            self.wipe();
        }
        self.logged = 0;
    }
}

impl<const RADIX: usize> fmt::Debug for Fenwick<RADIX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fenwick<{RADIX}>")
    }
}

#[cfg(feature = "defmt")]
impl<const RADIX: usize> defmt::Format for Fenwick<RADIX> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Fenwick<{=usize}>", RADIX);
    }
}

#[cfg(test)]
mod tests {
    use static_cell::ConstStaticCell;

    use super::*;

    /// In the textbook, node i (from 1) holds the sum of the last `i & -i` differences up to i.
    #[test]
    fn radix_2_is_the_textbook_layout() {
        static TREE: ConstStaticCell<Fenwick<2>> = ConstStaticCell::new(Fenwick::new());
        let tree = TREE.take();
        let adds = [(0, 0, 3), (1, 524_287, -7), (5, 999_999, 11), (262_144, 786_430, 1000)];
        for (first, last, amount) in adds {
            tree.add(first as u32, last as u32, amount).unwrap();
        }
        let prefix_sum = |i: usize| {
            adds.iter().filter(|add| add.0 < i && i <= add.1 + 1).map(|add| add.2).sum::<i32>()
        };
        for i in 1..=NODES {
            assert_eq!(
                tree.nodes[i - 1],
                prefix_sum(i) - prefix_sum(i - (i & i.wrapping_neg())),
                "node {i}"
            );
        }
    }

    /// The benchmark, the fuzz target `programs` and the tests of other crates rely on this number.
    #[test]
    fn clearing_visits_only_what_was_touched_until_8192_adds_and_then_every_node() {
        static TREE: ConstStaticCell<Fenwick> = ConstStaticCell::new(Fenwick::new());
        let tree = TREE.take();
        // These ADDs touch the nodes of two cells, and that of their block.
        for (adds, nodes_left) in [(1, NODES - 3), (8191, NODES - 3), (8192, 0)] {
            tree.nodes.fill(1);
            (0..adds).for_each(|_| tree.add(7, 9, 1).unwrap());
            tree.clear();
            assert_eq!(tree.nodes.iter().filter(|&&node| node != 0).count(), nodes_left, "{adds}");
        }
    }
}
