//! The smallest memory: a sorted list of the differences that are not zero.

use core::mem;

use heapless::{Vec, VecView};

use super::contract::{CELLS, Memory, MemoryFull, add_at_edges};

/// The cells as a sorted list of up to `N` differences that are not zero, at 8 bytes each.
///
/// An ADD takes at most two entries, and an entry that returns to zero is freed. It may move the
/// whole list, so for more than a few dozen entries prefer [`Trie`](super::Trie).
///
/// ```
/// use decifra_core::vm::{Memory, MemoryFull, Sparse};
///
/// let mut memory = Sparse::<2>::new();
/// assert_eq!(memory.add(10, 19, 7), Ok(()));
/// assert_eq!(memory.add(30, 39, 7), Err(MemoryFull));
/// assert_eq!(memory.add(20, 39, 7), Ok(()));
/// assert_eq!(memory.value(39), 7);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "sorted list")]
pub struct Sparse<const N: usize>(Vec<Slot, N>);

impl<const N: usize> Sparse<N> {
    /// Makes a memory with every cell at zero.
    pub const fn new() -> Self {
        Self(Vec::new())
    }
}

/// Eight bytes of a sparse memory whose size is known only at run time.
///
/// A slice of these is a [`Memory`] like [`Sparse`]. Its first slot counts the others that are in
/// use, so N + 1 slots hold N differences.
///
/// ```
/// use decifra_core::vm::{Memory, MemoryFull, Slot};
///
/// let memory: &mut [Slot] = &mut [Slot::EMPTY; 2 + 1];
/// assert_eq!(memory.add(10, 19, 7), Ok(()));
/// assert_eq!(memory.add(30, 39, 7), Err(MemoryFull));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Slot {
    cell: u32,
    difference: i32,
}

impl Slot {
    /// What a new memory is filled with. It is all zero bytes.
    pub const EMPTY: Self = Self { cell: 0, difference: 0 };
}

/// Where a memory keeps the slots that are in use, sorted by cell.
trait List {
    fn slots(&mut self) -> &mut [Slot];

    /// Drops slots from the end, or adds one there that may hold anything.
    fn set_count(&mut self, count: usize) -> Result<(), MemoryFull>;
}

/// Adds to one difference. It shifts slots by hand, because `insert` and `remove` can panic.
fn change(list: &mut (impl List + ?Sized), cell: u32, by: i32) -> Result<(), MemoryFull> {
    let slots = list.slots();
    let index = index(slots, cell);
    let count = slots.len();
    match slots.get_mut(index..).unwrap_or_default() {
        [slot, after @ ..] if slot.cell == cell => {
            slot.difference = slot.difference.wrapping_add(by);
            if slot.difference == 0 {
                let mut gap = slot;
                for next in after {
                    *gap = *next;
                    gap = next;
                }
                list.set_count(count - 1)?;
            }
        }
        _ => {
            list.set_count(count + 1)?;
            let mut carried = Slot { cell, difference: by };
            for slot in list.slots().get_mut(index..).unwrap_or_default() {
                carried = mem::replace(slot, carried);
            }
        }
    }
    Ok(())
}

fn difference(slots: &[Slot], cell: u32) -> i32 {
    match slots.get(index(slots, cell)) {
        Some(slot) if slot.cell == cell => slot.difference,
        _ => 0,
    }
}

fn value(slots: &[Slot], cell: u32) -> i32 {
    let slots = slots.iter().take_while(|slot| slot.cell <= cell && cell < CELLS);
    slots.fold(0, |value, slot| value.wrapping_add(slot.difference))
}

/// Where the slot of `cell` is, or would be.
fn index(slots: &[Slot], cell: u32) -> usize {
    slots.partition_point(|slot| slot.cell < cell)
}

/// A `VecView` has no N in its type, so that lists of different sizes share their code.
impl List for VecView<Slot> {
    fn slots(&mut self) -> &mut [Slot] {
        self
    }

    fn set_count(&mut self, count: usize) -> Result<(), MemoryFull> {
        if count > self.len() {
            return self.push(Slot::EMPTY).or(Err(MemoryFull));
        }
        self.truncate(count);
        Ok(())
    }
}

/// The slots that are in use. The first slot of a slice holds their count in place of a cell.
fn in_use(memory: &[Slot]) -> &[Slot] {
    let [count, slots @ ..] = memory else { return &[] };
    slots.get(..count.cell as usize).unwrap_or_default()
}

impl List for [Slot] {
    fn slots(&mut self) -> &mut [Slot] {
        let [count, slots @ ..] = self else { return &mut [] };
        slots.get_mut(..count.cell as usize).unwrap_or_default()
    }

    fn set_count(&mut self, count: usize) -> Result<(), MemoryFull> {
        match self {
            [first, slots @ ..] if count <= slots.len() => first.cell = count as u32,
            _ => return Err(MemoryFull),
        }
        Ok(())
    }
}

impl<const N: usize> Memory for Sparse<N> {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        add_at_edges(first, last, amount, |cell, by| change(self.0.as_mut_view(), cell, by))
    }

    fn difference(&self, cell: u32) -> i32 {
        difference(&self.0, cell)
    }

    fn value(&self, cell: u32) -> i32 {
        value(&self.0, cell)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

impl Memory for [Slot] {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        add_at_edges(first, last, amount, |cell, by| change(self, cell, by))
    }

    fn difference(&self, cell: u32) -> i32 {
        difference(in_use(self), cell)
    }

    fn value(&self, cell: u32) -> i32 {
        value(in_use(self), cell)
    }

    fn clear(&mut self) {
        _ = self.set_count(0);
    }
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Sparse<N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Sparse({=[?]})", self.0.as_slice());
    }
}
