//! Lines and columns.

use core::fmt;

/// A place in the input. It is displayed as `LINE:COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "position", alias = "location")]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The byte of that line, from 1. A byte order mark does not count.
    pub column: u64,
}

impl Place {
    /// The place of an input's first byte.
    pub const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
