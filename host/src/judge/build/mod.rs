//! Makes a program of source files.

pub mod language;
pub mod solution;
