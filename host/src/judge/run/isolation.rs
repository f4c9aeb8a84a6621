//! How a compiler, or a solution that was built here, is kept apart from the user's things.

use std::env;
use std::ffi::OsString;
use std::path::MAIN_SEPARATOR;
use std::process::Command;

use serde::{Deserialize, Serialize};

/// The only variables of the user's that are passed on. Any other may change a mark, or be a secret.
const KEPT_VARIABLES: [&str; 10] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "ASAN_OPTIONS",
    "UBSAN_OPTIONS",
    // Apple's compilers find their libraries by these.
    "DEVELOPER_DIR",
    "SDKROOT",
    // No program starts on Windows without the first, and rustc finds its linker by the others.
    "SystemRoot",
    "ProgramData",
    "ProgramFiles(x86)",
    "LIB",
];
/// Each of these names the run's own folder, so that all it leaves is removed with that.
const FOLDER_VARIABLES: [&str; 5] = ["HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Isolation {
    /// The submission's temporary folder, in which all the others lie.
    pub scratch: OsString,
    /// The copy of the sources.
    pub sources: OsString,
    /// The folder in which a run starts. It is its home too.
    pub home: OsString,
    /// The folders in which the program may write.
    pub writable: Vec<OsString>,
    /// The variables that this program needs.
    pub variables: Vec<(OsString, OsString)>,
}

impl Isolation {
    /// Gives a `command` its working folder and all of its variables.
    pub fn apply(&self, command: &mut Command) {
        command.current_dir(&self.home).env_clear();
        for name in KEPT_VARIABLES {
            if let Some(value) = env::var_os(name) {
                command.env(name, value);
            }
        }
        for name in FOLDER_VARIABLES {
            command.env(name, &self.home);
        }
        // Messages are then in English, and file names in UTF-8, whatever the user's locale.
        command.env("LC_ALL", "C.UTF-8");
        command.envs(self.variables.iter().cloned());
    }

    /// The paths of the temporary folders mean nothing to the user, so messages leave them out.
    pub fn shorten_paths(&self, text: &str) -> String {
        let as_prefix = |folder: &OsString| format!("{}{MAIN_SEPARATOR}", folder.display());
        text.replace(&as_prefix(&self.sources), "").replace(&as_prefix(&self.scratch), "")
    }
}
