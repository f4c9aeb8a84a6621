//! Whether an input has the statement's exact limits and layout.
//!
//! `check` finds an input's first `violation`. The `layout` that all three statements share calls
//! on that of `vm`, `plang` or `cube`, and the first and the last of those are lines of `words`.

mod check;
mod cube;
mod layout;
pub mod limits;
mod plang;
mod violation;
mod vm;
mod words;

pub use check::{first_violation, lay_out, violation_in};
pub use violation::Violation;
