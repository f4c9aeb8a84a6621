//! How the command reaches the system: input, output, saving and signals.

pub mod failure;
pub mod folder;
pub mod input;
pub mod interrupt;
pub mod output;
pub mod save;
pub mod scratch;
pub mod screen;
pub mod streams;
pub mod visible;

mod console;
