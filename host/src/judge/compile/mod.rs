//! Makes a program of source files.
//!
//! `sources` finds the files of one program, and `solution` builds them in a `workshop`.

mod c;
mod java;
mod solution;
mod sources;
mod workshop;

pub use solution::{Solution, named_files};
pub use sources::Sources;
