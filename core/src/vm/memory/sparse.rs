//! A memory for chips with kilobytes: only the differences that are not zero.

use heapless::{Vec, VecView};

use super::contract::{CELLS, Memory, MemoryFull, edges};

/// A cell and its difference from the cell before it.
type Entry = (u32, i32);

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
pub struct Sparse<const N: usize>(Vec<Entry, N>);

impl<const N: usize> Sparse<N> {
    /// Makes a memory with every cell at zero.
    pub const fn new() -> Self {
        Self(Vec::new())
    }
}

impl<const N: usize> Memory for Sparse<N> {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        self.0.as_mut_view().add(first, last, amount)
    }

    fn difference(&self, cell: u32) -> i32 {
        self.0.as_view().difference(cell)
    }

    fn value(&self, cell: u32) -> i32 {
        self.0.as_view().value(cell)
    }

    fn clear(&mut self) {
        Memory::clear(self.0.as_mut_view());
    }
}

// Not part of the API. The C library learns its capacity at run time, so it needs the view.
#[doc(hidden)]
impl Memory for VecView<Entry> {
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull> {
        let Some([up, down]) = edges(first, last) else { return Ok(()) };
        // Lowering first may free the entry that raising needs, or the other way round.
        let mut changes = [(up, amount), (down, amount.wrapping_neg())];
        if self.difference(up) == 0 {
            changes.swap(0, 1);
        }
        let [(one, by), other] = changes;
        change(self, (one, by))?;
        change(self, other).inspect_err(|_| _ = change(self, (one, by.wrapping_neg())))
    }

    fn difference(&self, cell: u32) -> i32 {
        match self.get(index(self, cell)) {
            Some(&(found, difference)) if found == cell => difference,
            _ => 0,
        }
    }

    fn value(&self, cell: u32) -> i32 {
        let entries = self.iter().take_while(|entry| entry.0 <= cell && cell < CELLS);
        entries.fold(0, |value, entry| value.wrapping_add(entry.1))
    }

    fn clear(&mut self) {
        self.truncate(0);
    }
}

/// Where the entry of `cell` is, or would be.
fn index(entries: &[Entry], cell: u32) -> usize {
    entries.partition_point(|entry| entry.0 < cell)
}

/// Adds to one difference. It shifts entries by hand, because `insert` and `remove` can panic.
fn change(entries: &mut VecView<Entry>, (cell, amount): Entry) -> Result<(), MemoryFull> {
    let index = index(entries, cell);
    match entries.get_mut(index..).unwrap_or_default() {
        [entry, ..] if entry.0 == cell && entry.1 != amount.wrapping_neg() => {
            entry.1 = entry.1.wrapping_add(amount);
        }
        tail @ &mut [entry, ..] if entry.0 == cell => {
            tail.iter_mut().rfold(entry, |carried, slot| core::mem::replace(slot, carried));
            entries.pop();
        }
        _ if amount == 0 || cell == CELLS => {}
        _ => {
            entries.push((cell, amount)).map_err(|_| MemoryFull)?;
            let tail = entries.iter_mut().skip(index);
            tail.fold((cell, amount), |carried, slot| core::mem::replace(slot, carried));
        }
    }
    Ok(())
}

#[cfg(feature = "defmt")]
impl<const N: usize> defmt::Format for Sparse<N> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Sparse({=[?]})", self.0.as_slice());
    }
}
