//! The `decifra` command: decodes judge input, and tests other people's solutions.
//!
//! `decode` is the main job. The three folders answer three questions:
//!
//! - `commands`: what can I type?
//! - `judge`: how is a solution judged?
//! - `system`: how does it reach the system?

mod commands;
mod decode;
mod judge;
mod system;

use std::process::ExitCode;

fn main() -> ExitCode {
    let exit = commands::run();
    system::progress::end();
    ExitCode::from(exit.unwrap_or_else(|failure| failure.report()) as u8)
}
