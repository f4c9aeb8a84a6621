//! Tools for people who solve and set these problems. All decoding in them is the core's.

pub mod encode;
pub mod generate;
pub mod stress;
pub mod trace;
pub mod validate;

mod items;
mod statement;
mod test_set;
