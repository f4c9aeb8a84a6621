//! Replaces a failing input with ever smaller ones that fail in the same way: first by its `size`,
//! if it was generated, and then by its `items`.

mod counterexample;
mod formats;
mod items;
mod size;

pub use counterexample::Counterexample;
pub use formats::Shrink;
