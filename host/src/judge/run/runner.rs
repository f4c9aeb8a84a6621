//! Prepares the files of each run, and collects what it printed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::NamedTempFile;

use super::diagnosis::cannot_run;
use super::program::Program;
use super::summary::{Abort, Ending, Summary, Usage};
use super::supervisor::Supervisor;
use super::watch::{Setup, Streams};
use crate::system::scratch::{self, size, truncate};
use crate::system::{Failure, Result, Text, interrupt, visible};

/// How much is kept of the start of standard error, and of its end.
const STDERR_KEPT: u64 = 16_000;
const LONGEST_LINE: usize = 300;
const SUPERVISOR_KILLED: &str =
    "decifra's second process, which supervises the solution, was killed";

pub struct Runner {
    streams: Streams,
    /// The file that a program reads. It gets a new copy for each run, whatever it did to the last.
    input: File,
    supervisor: Supervisor,
}

#[derive(Clone)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Text,
    /// The first and the last lines that are not blank, made safe to show.
    pub stderr: Vec<String>,
}

impl Runner {
    /// Call it before anything large is read.
    pub fn start() -> Result<Self> {
        let input = NamedTempFile::new().map_err(scratch::failure)?;
        // A solution gets a handle that can only read.
        let stdin = File::open(&input).map_err(scratch::failure)?;
        let input = input.into_file();
        let streams = Streams { stdin, stdout: scratch::file()?, stderr: scratch::file()? };
        let supervisor = Supervisor::start(&streams)
            .map_err(|error| Failure::Trouble(format!("cannot start a second process: {error}")))?;
        Ok(Self { streams, input, supervisor })
    }

    /// Runs `program` on `input`, and stops it if it prints more than `output_limit` bytes.
    pub fn run(&self, program: &Program, input: &Text, output_limit: u64) -> Result<Run> {
        let run = self.run_and_collect(program, input, output_limit);
        // What it printed has been copied. A flood must not keep the disk full for the next student.
        self.streams.rewind().map_err(scratch::failure)?;
        run
    }

    fn run_and_collect(&self, program: &Program, input: &Text, output_limit: u64) -> Result<Run> {
        let streams = &self.streams;
        self.put_input(input).map_err(scratch::failure)?;
        let summary = self.supervisor.run(&Setup { program, streams, output_limit });
        if interrupt::is_pending() {
            return Err(Failure::Interrupted);
        }
        let Summary { ending, usage, .. } = summary.map_err(|abort| match abort {
            Abort::NotStarted(error) => cannot_run(&program.command[0], error),
            Abort::Cancelled => Failure::Trouble(SUPERVISOR_KILLED.into()),
        })?;
        let stderr = self.ends_of_stderr().map_err(scratch::failure)?;
        if ending == Ending::Flooded {
            truncate(&streams.stdout, output_limit).map_err(scratch::failure)?;
        } else {
            // Few solutions notice a failed write. If there is no room now, output may be missing.
            check_for_room(&streams.stderr).map_err(scratch::failure)?;
        }
        let printed = Text::from(streams.stdout.try_clone().map_err(scratch::failure)?);
        let stdout = Text::new(|file| printed.copy_to(file))?;
        Ok(Run { ending, usage, stdout, stderr: lines(&stderr, program) })
    }

    fn put_input(&self, input: &Text) -> io::Result<()> {
        truncate(&self.input, 0)?;
        input.copy_to(&mut &self.input)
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

/// Fails unless a `file` whose text is no longer needed can grow by a block.
fn check_for_room(mut file: &File) -> io::Result<()> {
    file.write_all(&[0; 4096])
}

/// The lines that are not blank, each made safe and short enough to show.
fn lines(stderr: &[u8], program: &Program) -> Vec<String> {
    let mut lines = Vec::new();
    for line in stderr.split(|&byte| byte == b'\n') {
        let mut line = visible(line.trim_ascii_end());
        if let Some(isolation) = &program.isolation {
            line = isolation.shorten_paths(&line);
        }
        if !line.is_empty() {
            lines.push(line.chars().take(LONGEST_LINE).collect());
        }
    }
    lines
}
