//! Gives a run of a solution its verdict.
//!
//! The `judge` runs it on a `case`, looks for a `difference` from the answer, and tries another
//! `reading` of the statement before it blames the solution. The result is a `trial`.

mod case;
mod difference;
mod judge;
mod reading;
mod stderr;
mod test;
mod trial;
mod verdict;

pub use case::{Case, Problem};
pub use difference::{Comparison, Spot, slip};
pub use judge::{Findings, Judge};
pub use reading::Reading;
pub use stderr::telling_line;
pub use test::{load_test, try_test};
pub use trial::Trial;
pub use verdict::Verdict;
