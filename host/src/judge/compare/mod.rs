//! Gives a run of a solution its verdict.
//!
//! The `judge` runs it on a `case`, looks for a `difference` from the answer, and tries another
//! `reading` of the statement before it blames the solution. The result is a `trial`.

mod case;
mod difference;
mod judge;
mod reading;
mod stderr;
mod trial;
mod verdict;

pub use case::{Case, Problem, write_clean};
pub use difference::{Comparison, Spot, first_exact_difference, slip, stored_difference};
pub use judge::{Findings, Judge, ReadingRule};
pub use reading::{Reading, other_walk};
pub use stderr::telling_line;
pub use trial::{Cause, Trial};
pub use verdict::Verdict;
