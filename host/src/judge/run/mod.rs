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
#[cfg(unix)]
#[path = "unix/stack.rs"]
mod stack;
#[cfg_attr(unix, path = "unix/supervisor.rs")]
#[cfg_attr(windows, path = "windows/supervisor.rs")]
mod supervisor;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

pub use diagnosis::check_script;
pub use limits::{Limits, Program};
use limits::{Setup, Streams};
use outcome::{Abort, Outcome};
pub use outcome::{Ending, Usage};
use supervisor::Supervisor;

use crate::system::failure::Failure;
use crate::system::interrupt;
use crate::system::scratch::{self, reader, size, truncate};

/// How much is kept of the start of standard error, and of its end.
const STDERR_KEPT: u64 = 4000;

pub struct Runner {
    streams: Streams,
    /// The file that a program reads. It gets a new copy for each run, whatever it did to the last.
    input: File,
    supervisor: Supervisor,
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: File,
    pub stderr: Vec<u8>,
}

impl Run {
    pub fn try_clone(&self) -> Result<Self, Failure> {
        let stdout = self.stdout.try_clone().map_err(scratch::failure)?;
        Ok(Self {
            ending: self.ending.clone(),
            usage: self.usage,
            stdout,
            stderr: self.stderr.clone(),
        })
    }
}

impl Runner {
    /// Call it before anything large is read.
    pub fn start() -> Result<Self, Failure> {
        let (input, stdin) = scratch::with_reader()?;
        let streams =
            Streams { stdin, stdout: scratch::with_text(b"")?, stderr: scratch::with_text(b"")? };
        let supervisor = Supervisor::start(&streams)
            .map_err(|error| Failure::Trouble(format!("cannot start a second process: {error}")))?;
        Ok(Self { streams, input, supervisor })
    }

    /// Runs `program` on `input`, and stops it if it prints more than `output_limit` bytes.
    pub fn run(&self, program: &Program, input: &File, output_limit: u64) -> Result<Run, Failure> {
        let streams = &self.streams;
        self.prepare_files(input).map_err(scratch::failure)?;
        let Outcome { ending, usage, .. } =
            match self.supervisor.run(&Setup { program, streams, output_limit }) {
                _ if interrupt::is_pending() => return Err(Failure::Interrupted),
                Ok(outcome) => outcome,
                Err(Abort::NotStarted(error)) => {
                    return Err(diagnosis::cannot_run(&program.command[0], error));
                }
                Err(Abort::Cancelled) => {
                    let cause =
                        "decifra's second process, which supervises the solution, was killed";
                    return Err(Failure::Trouble(cause.into()));
                }
            };
        let stderr = self.ends_of_stderr().map_err(scratch::failure)?;
        if ending == Ending::Flooded {
            truncate(&streams.stdout, output_limit).map_err(scratch::failure)?;
        } else {
            // Few solutions notice a failed write. If there is no room now, output may be missing.
            (&streams.stderr).write_all(&[0; 4096]).map_err(scratch::failure)?;
        }
        let stdout = scratch::file(|file| io::copy(&mut reader(&streams.stdout)?, file).map(drop))?;
        Ok(Run { ending, usage, stdout, stderr })
    }

    fn prepare_files(&self, input: &File) -> io::Result<()> {
        truncate(&self.input, 0)?;
        io::copy(&mut reader(input)?, &mut &self.input)?;
        self.streams.rewind()
    }

    /// A sanitizer gives the cause first, and a program that was being debugged gives it last.
    fn ends_of_stderr(&self) -> io::Result<Vec<u8>> {
        let mut file = &self.streams.stderr;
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
