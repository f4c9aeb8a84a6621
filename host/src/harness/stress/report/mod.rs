//! Shows verdicts. A search ends in `passed` or `failed`, and a test set in a `table`. All three
//! have the same `notes`.

mod excerpt;
mod failed;
mod notes;
mod passed;
mod score;
mod table;

pub use failed::{remarks, write_finding, write_verdict};
pub use passed::Passes;
pub use score::{NOT_RUN, Score};
pub use table::Table;
