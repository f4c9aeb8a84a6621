//! The temporary folder in which a solution is built and run.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;

use crate::judge::run::{Ending, Limits, Program, Runner};
use crate::system::interrupt::{self, Hold};
use crate::system::{Failure, Result, Text, scratch};

const COMPILING: Limits = Limits { time: Duration::from_secs(20), memory: 4 << 30 };

pub struct Workshop<'a> {
    runner: &'a Runner,
    folder: TempDir,
    /// Ctrl-C waits until the folder has been removed.
    _hold: Hold,
}

impl<'a> Workshop<'a> {
    pub fn new(runner: &'a Runner) -> Result<Self> {
        let _hold = interrupt::hold();
        Ok(Self { runner, folder: TempDir::new().map_err(scratch::failure)?, _hold })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file, and returns a path for it that no compiler takes for an option.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path)).map_err(scratch::failure)?;
        fs::write(path, bytes).map_err(scratch::failure)?;
        Ok(format!("./{name}"))
    }

    pub fn program(&self, command: &[impl Into<OsString> + Clone], limits: Limits) -> Program {
        let command = command.iter().cloned().map(Into::into).collect();
        Program { command, folder: Some(self.path().into()), limits }
    }

    /// Runs a compiler. If it refuses the source, the failure is a `Fault` with its first error.
    pub fn compile(&self, command: &[&str]) -> Result<()> {
        let run = self.runner.run(&self.program(command, COMPILING), &Text::of(b"")?, 1 << 20)?;
        let marks = ["error:", "error[", "undefined reference", "multiple definition"];
        let error = run.stderr.iter().find(|line| marks.iter().any(|mark| line.contains(mark)));
        Err(Failure::Fault(match (&run.ending, error.or(run.stderr.last())) {
            (Ending::Finished, _) => return Ok(()),
            (Ending::Crashed(_), Some(line)) => line.trim().into(),
            (Ending::Crashed(status), None) => format!("the compiler failed ({status})"),
            (Ending::TimedOut | Ending::Waited, _) => {
                format!("compiling took more than {:?}", COMPILING.time)
            }
            _ => "the compiler used too much memory, or printed too much".into(),
        }))
    }
}
