//! Whether an input has the statement's exact limits and layout.

mod check;
mod cube;
mod layout;
pub mod limits;
mod plang;
mod vm;
mod words;

pub use check::{Flaw, breach, first_flaw, lay_out};
