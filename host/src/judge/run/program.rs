//! A command line, and the surroundings in which it starts.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::limits::Limits;

/// Variables with these beginnings change how a language compiles or runs. They are the settings of
/// whoever marks, and a judge has none of them.
const LANGUAGE_VARIABLES: [&str; 17] = [
    "PYTHON",
    "CLASSPATH",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA",
    "_JAVA_",
    "CARGO_",
    "RUST_",
    "RUSTC",
    "RUSTFLAGS",
    "GCC_COLORS",
    "GLIBC_TUNABLES",
    "GLIBCXX_",
    "MALLOC_",
    "Malloc",
    "LD_DEBUG",
    "_STDBUF_",
    "LANGUAGE",
];

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// The working folder, if it is not the usual one.
    pub folder: Option<OsString>,
    /// A command that the user gave has none. It runs in the user's folder and environment.
    pub isolation: Option<Isolation>,
}

/// How a compiler, or a solution that was built here, is kept apart from the user's settings.
#[derive(Clone, Serialize, Deserialize)]
pub struct Isolation {
    /// The folder in which each run gets an empty working folder.
    pub scratch: OsString,
    /// The copy of the sources.
    pub sources: OsString,
    /// The variables that this program needs.
    pub variables: Vec<(OsString, OsString)>,
}

impl Program {
    /// The command for one run.
    pub fn prepare(&self) -> io::Result<Command> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        // No judge minds a leak, and AddressSanitizer's report of one would hide the real faults.
        if env::var_os("ASAN_OPTIONS").is_none() {
            command.env("ASAN_OPTIONS", "detect_leaks=0");
        }
        // If the solution went on, its own messages could push UBSan's finding out of sight.
        if env::var_os("UBSAN_OPTIONS").is_none() {
            command.env("UBSAN_OPTIONS", "halt_on_error=1");
        }
        if let Some(isolation) = &self.isolation {
            isolation.apply(&mut command)?;
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }
}

impl Isolation {
    /// The paths of the temporary folders mean nothing to the user, so messages leave them out.
    pub fn shorten_paths(&self, text: &str) -> String {
        let as_prefix = |folder: &OsString| format!("{}{MAIN_SEPARATOR}", folder.display());
        text.replace(&as_prefix(&self.sources), "").replace(&as_prefix(&self.scratch), "")
    }

    fn apply(&self, command: &mut Command) -> io::Result<()> {
        let working_folder = self.empty_folder()?;
        command.current_dir(&working_folder);
        // What a compiler leaves behind is then removed with the folder.
        for name in ["TMPDIR", "TMP", "TEMP"] {
            command.env(name, &working_folder);
        }
        for (name, _) in env::vars_os() {
            if is_language_variable(&name.to_string_lossy()) {
                command.env_remove(name);
            }
        }
        // Messages are then in English, and file names in UTF-8, whatever the user's locale.
        command.env("LC_ALL", "C.UTF-8");
        command.envs(self.variables.iter().cloned());
        Ok(())
    }

    /// Few runs leave a file, so the last run's folder usually serves again. A new one for each
    /// run would make the marking of a class some 4% slower.
    fn empty_folder(&self) -> io::Result<PathBuf> {
        let folder = Path::new(&self.scratch).join("work");
        if let Ok(mut entries) = fs::read_dir(&folder)
            && entries.next().is_none()
        {
            return Ok(folder);
        }
        _ = fs::remove_dir_all(&folder);
        if folder.exists() {
            // A solution has left something that we may not remove.
            return Ok(TempDir::new_in(&self.scratch)?.keep());
        }
        fs::create_dir(&folder)?;
        Ok(folder)
    }
}

fn is_language_variable(name: &str) -> bool {
    LANGUAGE_VARIABLES.iter().any(|start| name.starts_with(start))
}
