//! The statements' limits that decoding does not need. The core has the others.

/// `vm`: the largest absolute value of any word, even after HALT.
pub const MAX_WORD: i64 = (1 << 30) - 1;
/// `plang`: the most characters in a line.
pub const LONGEST_LINE: u64 = 1_000_000;
/// `cube`: the most cases.
pub const MAX_CASES: u64 = 30_000;
