//! Gives someone's program its input and takes its output as a judge does: in files.
//!
//! The `supervisor` runs it once for each request. `limits` then watches the `family` of all its
//! processes through a `meter`, and replies with an `outcome`.

mod diagnosis;
#[cfg_attr(unix, path = "unix/family.rs")]
#[cfg_attr(windows, path = "windows/family.rs")]
mod family;
mod limits;
mod meter;
mod outcome;
#[cfg_attr(unix, path = "unix/supervisor.rs")]
#[cfg_attr(windows, path = "windows/supervisor.rs")]
mod supervisor;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

pub use limits::Limits;
use limits::Setup;
use outcome::{Abort, Outcome};
pub use outcome::{Ending, Usage};
use supervisor::Supervisor;

use super::scratch::{self, reader, size, truncate};
use crate::failure::Failure;
use crate::interrupt;

/// How much is kept of the start of standard error, and of its end.
const STDERR_KEPT: u64 = 4000;

pub struct Solution {
    setup: Setup,
    /// The file that the solution reads. It gets a new copy for each run, whatever it did
    /// to the last.
    input: File,
    supervisor: Supervisor,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: File,
    pub stderr: Vec<u8>,
}

impl Solution {
    pub fn new(command: &[OsString], limits: Limits) -> Result<Self, Failure> {
        let (input, stdin) = scratch::with_reader()?;
        let stdout = scratch::with_text(b"")?;
        let stderr = scratch::with_text(b"")?;
        let setup = Setup { command: command.into(), limits, stdin, stdout, stderr };
        diagnosis::check_script(&command[0]).map_err(|error| cannot_run(&setup, error))?;
        let supervisor = Supervisor::start(&setup).map_err(|error| cannot_run(&setup, error))?;
        Ok(Self { setup, input, supervisor })
    }

    pub fn command(&self) -> &[OsString] {
        &self.setup.command
    }

    pub fn limits(&self) -> Limits {
        self.setup.limits
    }

    /// Runs it on `input`, and stops it if it prints more than `output_limit` bytes.
    pub fn run(&self, input: &File, output_limit: u64) -> Result<Run, Failure> {
        let setup = &self.setup;
        self.prepare_files(input).map_err(scratch::failure)?;
        let Outcome { ending, usage } = match self.supervisor.run(setup, output_limit) {
            _ if interrupt::is_pending() => return Err(Failure::Interrupted),
            Ok(outcome) => outcome,
            Err(Abort::NotStarted(error)) => {
                return Err(cannot_run(setup, diagnosis::explain(&setup.command[0], error)));
            }
            Err(Abort::Cancelled) => {
                let cause = "decifra's second process, which supervises the solution, was killed";
                return Err(Failure::Trouble(cause.into()));
            }
        };
        let stderr = self.ends_of_stderr().map_err(scratch::failure)?;
        if ending == Ending::Flooded {
            truncate(&setup.stdout, output_limit).map_err(scratch::failure)?;
        } else {
            // Few solutions notice a failed write. If there is no room now, output may be missing.
            (&setup.stderr).write_all(&[0; 4096]).map_err(scratch::failure)?;
        }
        let stdout = scratch::file(|file| io::copy(&mut reader(&setup.stdout)?, file).map(drop))?;
        Ok(Run { ending, usage, stdout, stderr })
    }

    fn prepare_files(&self, input: &File) -> io::Result<()> {
        for file in [&self.input, &self.setup.stdout, &self.setup.stderr] {
            truncate(file, 0)?;
        }
        io::copy(&mut reader(input)?, &mut &self.input)?;
        (&self.setup.stdin).rewind()
    }

    /// A sanitizer gives the cause first, and a program that was being debugged gives it last.
    fn ends_of_stderr(&self) -> io::Result<Vec<u8>> {
        let mut file = &self.setup.stderr;
        let mut text = Vec::new();
        file.rewind()?;
        file.take(STDERR_KEPT).read_to_end(&mut text)?;
        if size(file) > 2 * STDERR_KEPT {
            writeln!(text, "...")?;
            file.seek(SeekFrom::End(-(STDERR_KEPT as i64)))?;
        }
        file.take(STDERR_KEPT).read_to_end(&mut text)?;
        Ok(text)
    }
}

fn cannot_run(setup: &Setup, error: io::Error) -> Failure {
    Failure::Trouble(format!("cannot run {}: {error}", setup.command[0].display()))
}
