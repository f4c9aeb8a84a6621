//! Shows verdicts. A search ends in `passed` or `failed`, and a test set in a `table`. All three
//! have the same `notes`.

mod excerpt;
mod failed;
mod notes;
mod passed;
mod table;

pub use failed::show_finding;
pub use passed::Passes;
pub use table::Table;
