//! The inputs that a solution is given. All decoding of them is the core's.

pub mod generate;
pub mod items;
pub mod statement;
