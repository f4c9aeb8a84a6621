//! The `decifra` command: decodes judge input, and tests other people's solutions.
//!
//! Each folder answers one question, and needs only those below it:
//!
//! - `commands`: what can I type?
//! - `judge`: how is a solution judged?
//! - `inputs`: how is an input made, taken apart, and held to its statement?
//! - `decode`: how does an input get through the core, and what is said if it is faulty?
//! - `system`: how does the command reach files, streams and signals?

mod commands;
mod decode;
mod inputs;
mod judge;
mod system;

use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = commands::run();
    system::progress::end();
    let exit = outcome.unwrap_or_else(|failure| failure.report());
    ExitCode::from(exit as u8)
}
