//! Puts verdicts into words.

mod digest;
mod excerpt;
mod failed;
mod notes;

pub use digest::Digest;
pub use excerpt::{View, excerpt};
pub use failed::{remarks, write_counterexample, write_verdict};
pub use notes::{Note, notes};
