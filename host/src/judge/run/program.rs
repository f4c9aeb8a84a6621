//! A command line, and the surroundings in which it starts.

use std::env;
use std::ffi::OsString;
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::isolation::Isolation;
use super::limits::Limits;

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// The working folder, if it is not the usual one.
    pub folder: Option<OsString>,
    /// A command that the user gave has none. It has the user's folder, environment and rights.
    pub isolation: Option<Isolation>,
}

impl Program {
    /// The command for one run.
    pub fn prepare(&self) -> Command {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        if let Some(isolation) = &self.isolation {
            isolation.apply(&mut command);
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        // No judge minds a leak, and AddressSanitizer's report of one would hide the real faults.
        if env::var_os("ASAN_OPTIONS").is_none() {
            command.env("ASAN_OPTIONS", "detect_leaks=0");
        }
        // If the solution went on, its own messages could push UBSan's finding out of sight.
        if env::var_os("UBSAN_OPTIONS").is_none() {
            command.env("UBSAN_OPTIONS", "halt_on_error=1");
        }
        command
    }
}
