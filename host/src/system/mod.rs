//! How the command reaches the system: input, output, saving and signals.

mod failure;
pub mod folder;
mod input;
pub mod interrupt;
mod lock;
mod output;
pub mod pages;
pub mod progress;
mod save;
pub mod scratch;
mod screen;
pub mod streams;
mod terminal;
mod visible;
pub mod wording;

pub use failure::{Exit, Failure, Result, say};
pub use input::InputFile;
pub use lock::FolderLock;
pub use output::Output;
pub use save::{Destination, kept};
pub use scratch::Text;
pub use screen::Screen;
pub use visible::{is_cut_character, name_character, visible};
