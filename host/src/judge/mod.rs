//! How a solution is judged. Nothing here knows of a subcommand.
//!
//! Each of these needs only those above it:
//!
//! - `language` tells a source file by its name.
//! - `inputs` makes and checks what a solution is given.
//! - `run` starts a program, and holds it to its limits.
//! - `compile` makes a program of source files.
//! - `compare` gives a run its verdict.
//! - `shrink` makes a failing input small.
//! - `report` puts verdicts into words.

pub mod compare;
pub mod compile;
pub mod inputs;
pub mod language;
pub mod report;
pub mod run;
pub mod shrink;
