//! Builds the firmware and talks to it in QEMU.

mod build;
mod emulator;
pub mod figures;
pub mod guide;
pub mod hardest;

pub use build::{
    BOARDS, Board, build_c_library, build_command, build_library, build_rust, link_c, link_c_board,
    write_serve_c,
};
pub use emulator::Emulator;
