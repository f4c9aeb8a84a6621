//! Inputs that follow the statement.

mod cube;
mod cube_corners;
mod plan;
mod plang;
mod rng;
pub mod set;
mod shape;
mod vm;
mod vm_scripts;

pub use cube_corners::every_cell;
pub use plan::{LARGEST_SMALL_SIZE, RUNS_FOR_A_FULL_SIZE, Recipe, Source, full_sizes, plan};
pub use shape::{Generate, Shape, first_example};
