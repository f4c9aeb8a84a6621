//! Inputs that follow the statement.

mod cube;
mod cube_corners;
pub mod plan;
mod plang;
mod rng;
pub mod set;
pub mod shape;
mod vm;
mod vm_scripts;

pub use cube_corners::every_cell;
