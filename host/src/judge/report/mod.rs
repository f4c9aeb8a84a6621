//! Puts verdicts into words.

mod excerpt;
mod failed;
mod notes;
mod score;

pub use failed::{remarks, write_counterexample, write_verdict};
pub use notes::{Digest, Note, notes};
pub use score::Score;
