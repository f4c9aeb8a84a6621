//! Asks each language's toolchain which programs there are among some source files.
//!
//! The sources lie in a `workshop`. The `toolchain` hands them to `c`, `java`, `python` or `rust`,
//! and each returns its `products`. A program that is to be judged becomes a `solution`.

mod c;
mod dependencies;
mod java;
mod mirror;
mod nearness;
mod products;
mod python;
mod rust;
mod solution;
mod tool;
mod toolchain;
mod workshop;

pub use products::{Built, CompileError};
pub use solution::{Solution, named_files};
pub use toolchain::{build_all, check_toolchain};
pub use workshop::Workshop;
