//! Shows verdicts. A search ends in `passed` or `failed`, and a test set in a `table`. All three
//! have the same `notes`.

mod excerpt;
mod failed;
pub mod notes;
pub mod score;

pub use failed::{remarks, write_finding, write_verdict};
pub use score::{NOT_RUN, Score};
