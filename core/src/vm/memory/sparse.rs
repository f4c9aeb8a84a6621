//! Memories for chips with kilobytes: only the differences that are not zero.

use core::mem;

use heapless::{Vec, VecView};

use super::contract::{CELLS, Memory, MemoryFull, edges};

/// The cells as a sorted list of up to `N` differences that are not zero, at 8 bytes each.
///
/// An ADD takes at most two entries, and an entry that returns to zero is freed.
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

/// The slots in use, sorted by cell. Only the first three methods depend on where they are kept.
trait List {
    fn slots(&self) -> &[Slot];

    fn slots_mut(&mut self) -> &mut [Slot];

    /// Drops slots from the end, or adds one there that may hold anything.
    fn set_count(&mut self, count: usize) -> Result<(), MemoryFull>;

    fn add_to_cells(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        let Some([up, down]) = edges(first, last) else { return Ok(()) };
        // Lowering first may free the slot that raising needs, or the other way round.
        let mut changes = [(up, amount), (down, amount.wrapping_neg())];
        if self.difference_at(up) == 0 {
            changes.swap(0, 1);
        }
        let [(one, by), (other, other_by)] = changes;
        self.change(one, by)?;
        self.change(other, other_by).inspect_err(|_| _ = self.change(one, other_by))
    }

    /// Adds to one difference. It shifts slots by hand, because `insert` and `remove` can panic.
    fn change(&mut self, cell: u32, amount: i32) -> Result<(), MemoryFull> {
        let (index, count) = (index(self.slots(), cell), self.slots().len());
        match self.slots_mut().get_mut(index..).unwrap_or_default() {
            [slot, after @ ..] if slot.cell == cell => {
                slot.difference = slot.difference.wrapping_add(amount);
                if slot.difference == 0 {
                    let mut gap = slot;
                    for next in after {
                        *gap = *next;
                        gap = next;
                    }
                    self.set_count(count - 1)?;
                }
            }
            _ if amount == 0 || cell == CELLS => {}
            _ => {
                self.set_count(count + 1)?;
                let mut carried = Slot { cell, difference: amount };
                for slot in self.slots_mut().get_mut(index..).unwrap_or_default() {
                    carried = mem::replace(slot, carried);
                }
            }
        }
        Ok(())
    }

    fn difference_at(&self, cell: u32) -> i32 {
        match self.slots().get(index(self.slots(), cell)) {
            Some(slot) if slot.cell == cell => slot.difference,
            _ => 0,
        }
    }

    fn value_at(&self, cell: u32) -> i32 {
        let slots = self.slots().iter().take_while(|slot| slot.cell <= cell && cell < CELLS);
        slots.fold(0, |value, slot| value.wrapping_add(slot.difference))
    }
}

/// Where the slot of `cell` is, or would be.
fn index(slots: &[Slot], cell: u32) -> usize {
    slots.partition_point(|slot| slot.cell < cell)
}

/// The view has no N, so that lists of different sizes share their code.
impl List for VecView<Slot> {
    fn slots(&self) -> &[Slot] {
        self
    }

    fn slots_mut(&mut self) -> &mut [Slot] {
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

impl List for [Slot] {
    fn slots(&self) -> &[Slot] {
        let [count, slots @ ..] = self else { return &[] };
        slots.get(..count.cell as usize).unwrap_or_default()
    }

    fn slots_mut(&mut self) -> &mut [Slot] {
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
        self.0.as_mut_view().add_to_cells(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        self.0.as_view().difference_at(cell)
    }

    fn value(&self, cell: u32) -> i32 {
        self.0.as_view().value_at(cell)
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

impl Memory for [Slot] {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        self.add_to_cells(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        self.difference_at(cell)
    }

    fn value(&self, cell: u32) -> i32 {
        self.value_at(cell)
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
