//! The statements' limits that the core does not export.

use decifra_core::vm::CELLS;

/// `vm`: the last cell.
pub const LAST_CELL: u32 = CELLS - 1;
/// `vm`: the largest absolute value of any word, even after HALT.
pub const MAX_WORD: i64 = (1 << 30) - 1;
/// `plang`: the most characters in a line.
pub const LONGEST_LINE: u64 = 1_000_000;
/// `cube`: the most cases.
pub const MAX_CASES: u64 = 30_000;
