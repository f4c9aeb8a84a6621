//! Runs a solution on a whole set of tests.
//!
//! The `listing` of a folder finds the tests' files, and `stored` checks the answers that lie
//! there. The `set` has the tests ready to run, and `scoring` gives a solution its `score` on them.

pub mod listing;
mod score;
mod scoring;
mod set;
mod stored;

pub use score::{Score, TestResult};
pub use scoring::Scoring;
pub use set::TestSet;
