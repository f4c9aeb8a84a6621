//! How a solution is judged. Nothing here knows of a subcommand.
//!
//! Each of these needs only those above it:
//!
//! - `language` tells a source file by its name.
//! - `copy` takes what a student has handed in to a temporary folder.
//! - `run` starts a program, and holds it to its limits.
//! - `compile` makes programs of source files.
//! - `compare` gives a run its verdict.
//! - `shrink` makes a failing input small.
//! - `report` puts verdicts into words.
//! - `marking` runs a solution on a whole set of tests.
//! - `evidence` says when a score is a mark.
//! - `submission` finds a student's solution among their programs.

pub mod compare;
pub mod compile;
mod copy;
pub mod evidence;
pub mod language;
pub mod marking;
pub mod report;
pub mod run;
pub mod shrink;
pub mod submission;
