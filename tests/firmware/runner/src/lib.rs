//! Builds the firmware and talks to it in QEMU.

mod build;
mod emulator;

pub use build::{BOARDS, Board, build_rust};
pub use emulator::{Emulator, Reply};
