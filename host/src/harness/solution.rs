//! Runs someone's program so that it cannot hang us, fill our memory or outlive us.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{self, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::failure::Failure;

/// How much is kept of standard error.
const STDERR: u64 = 2000;
/// How long to wait for a pipe that a process which left the group may hold open.
const PIPE_GRACE: Duration = Duration::from_secs(1);
/// The shell's status for a command ended by Ctrl-C.
const INTERRUPTED_STATUS: i32 = 130;

static RUNNING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Solution<'a> {
    command: &'a [OsString],
    pub time_limit: Duration,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl<'a> Solution<'a> {
    pub fn new(command: &'a [OsString], time_limit: Duration) -> Result<Self, Failure> {
        // The solution has a process group of its own, so the terminal's Ctrl-C does not reach it.
        let handled = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            if !RUNNING.load(Ordering::SeqCst) {
                process::exit(INTERRUPTED_STATUS);
            }
        });
        handled.map_err(|error| Failure::Trouble(error.to_string()))?;
        Ok(Self { command, time_limit })
    }

    /// Runs it on `input`, and stops it if it prints more than `output_limit` bytes.
    pub fn run(&self, input: &[u8], output_limit: usize) -> Result<Run, Failure> {
        RUNNING.store(true, Ordering::SeqCst);
        let run = self
            .spawn()
            .and_then(|mut child| self.watch(&mut *child, input.to_vec(), output_limit));
        RUNNING.store(false, Ordering::SeqCst);
        if INTERRUPTED.load(Ordering::SeqCst) {
            process::exit(INTERRUPTED_STATUS);
        }
        run.map_err(|error| {
            Failure::Trouble(format!("cannot run {}: {error}", self.command[0].display()))
        })
    }

    fn spawn(&self) -> io::Result<Box<dyn ChildWrapper>> {
        let mut command = CommandWrap::with_new(&self.command[0], |command| {
            command
                .args(&self.command[1..])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn()
    }

    fn watch(
        &self,
        child: &mut dyn ChildWrapper,
        input: Vec<u8>,
        output_limit: usize,
    ) -> io::Result<Run> {
        let deadline = Instant::now() + self.time_limit;
        let stdin = child.stdin().take();
        // A solution need not read its input, so a failed write is no verdict.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
        let stdout = collect(child.stdout().take(), output_limit as u64 + 1);
        let stderr = collect(child.stderr().take(), STDERR);

        let mut printed = None;
        let ending = loop {
            printed = printed.or_else(|| stdout.try_recv().ok());
            match child.inner_mut().try_wait() {
                _ if printed.as_ref().is_some_and(|bytes| bytes.len() > output_limit) => {
                    break Ok(Ending::Flooded);
                }
                Ok(None) if Instant::now() > deadline || INTERRUPTED.load(Ordering::SeqCst) => {
                    break Ok(Ending::TimedOut);
                }
                Ok(None) => thread::sleep(Duration::from_micros(500)),
                Ok(Some(status)) => break Ok(Ending::Exited(status)),
                Err(error) => break Err(error),
            }
        };
        // Even after a clean exit, for what it may have started. It fails if nothing is left.
        _ = child.start_kill();
        _ = child.inner_mut().kill();

        let stdout = printed.or_else(|| stdout.recv_timeout(PIPE_GRACE).ok()).unwrap_or_default();
        let ending = if stdout.len() > output_limit { Ending::Flooded } else { ending? };
        Ok(Run { ending, stdout, stderr: stderr.recv_timeout(PIPE_GRACE).unwrap_or_default() })
    }
}

/// Sends the first `limit` bytes of a pipe, and drains the rest so that its writer never blocks.
fn collect(pipe: Option<impl Read + Send + 'static>, limit: u64) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    if let Some(mut pipe) = pipe {
        thread::spawn(move || {
            let mut bytes = Vec::new();
            _ = (&mut pipe).take(limit).read_to_end(&mut bytes);
            _ = sender.send(bytes);
            io::copy(&mut pipe, &mut io::sink())
        });
    }
    receiver
}
