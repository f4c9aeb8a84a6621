//! What the machine asks of its memory.

use core::fmt;

/// The cells of the machine, numbered from 0.
pub const CELLS: u32 = 1_000_000;
pub(crate) const LAST_CELL: u32 = CELLS - 1;

/// The machine's [`CELLS`] cells.
///
/// Cells past the last do not exist: adding to them does nothing, and they read as 0.
/// A sum that overflows `i32` wraps. No valid message can make one.
pub trait Memory {
    /// Adds `amount` to the cells from `first` to `last` inclusive, if there are any.
    ///
    /// # Errors
    ///
    /// If there is no room for the result. The memory is then unchanged.
    fn add(&mut self, first: u32, last: u32, amount: i32) -> Result<(), MemoryFull>;

    /// The value of `cell` minus that of the cell before it. For cell 0, its value.
    fn difference(&self, cell: u32) -> i32;

    /// The value of `cell`. Decoding never calls this, so most memories need not make it quick. By
    /// default it adds up every difference up to that of `cell`.
    fn value(&self, cell: u32) -> i32 {
        if cell >= CELLS {
            return 0;
        }
        (0..=cell).fold(0, |value, each| value.wrapping_add(self.difference(each)))
    }

    /// Sets every cell to zero.
    fn clear(&mut self);
}

/// A [`Memory`] has no room for an ADD.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MemoryFull;

impl fmt::Display for MemoryFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the memory is full")
    }
}

impl core::error::Error for MemoryFull {}

/// An ADD changes two differences: it raises that of its first cell, and lowers that of the cell
/// after its last, which may be [`CELLS`]. Returns those two cells, unless the range is empty.
pub(super) fn edges(first: u32, last: u32) -> Option<[u32; 2]> {
    let last = last.min(LAST_CELL);
    (first <= last).then_some([first, last + 1])
}

/// Does an ADD on a memory that has room for only so many differences. `change` adds an amount
/// that is not 0 to one difference, or else fails and changes nothing.
pub(super) fn add_at_edges(
    first: u32,
    last: u32,
    amount: i32,
    mut change: impl FnMut(u32, i32) -> Result<(), MemoryFull>,
) -> Result<(), MemoryFull> {
    let Some([up, down]) = edges(first, last).filter(|_| amount != 0) else { return Ok(()) };
    let opposite = amount.wrapping_neg();
    if down == CELLS {
        return change(up, amount);
    }
    if change(up, amount).is_ok() {
        if let Err(full) = change(down, opposite) {
            // Undoing the first change needs no more room than there was before it.
            _ = change(up, opposite);
            return Err(full);
        }
        return Ok(());
    }
    // The memory is full, but the other change may free an entry.
    change(down, opposite)?;
    if let Err(full) = change(up, amount) {
        _ = change(down, amount);
        return Err(full);
    }
    Ok(())
}
