//! On Unix, a process of its own runs the solution for the command.
//!
//! It stays small, which matters because a new process counts its parent's peak memory as its own.
//! And it outlives the command, however that ends, for long enough to kill the solution.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::process;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};
use serde::{Serialize, de::DeserializeOwned};

use super::program::Program;
use super::stack::StackLimits;
use super::summary::{Abort, Summary};
use super::watch::{Setup, Streams};
use crate::system::interrupt;

/// A request and its reply are each a line of JSON. A cancelled run has no reply.
/// The error is the `errno` of a solution that would not start.
type Reply = Result<Summary, i32>;

const BETWEEN_LOOKS_FOR_A_SIGNAL: Duration = Duration::from_millis(50);

/// It has no socket once its process has died.
pub struct Supervisor(Cell<Option<UnixStream>>);

impl Supervisor {
    /// Call it before anything large is read.
    pub fn start(streams: &Streams) -> io::Result<Self> {
        Ok(Self(Cell::new(Some(fork(streams)?))))
    }

    pub fn run(&self, setup: &Setup<'_>) -> Result<Summary, Abort> {
        let socket = match self.0.take() {
            Some(socket) => socket,
            // The last one died, which costs only the solution that it was running.
            None => fork(setup.streams)?,
        };
        let reply = ask(&socket, setup).map_err(|_| Abort::Cancelled)?;
        self.0.set(Some(socket));
        reply.map_err(|errno| Abort::NotStarted(io::Error::from_raw_os_error(errno)))
    }
}

/// Starts a supervisor's process, and returns the socket that leads to it.
#[expect(unsafe_code, reason = "no library forks safely, since that depends on the program")]
fn fork(streams: &Streams) -> io::Result<UnixStream> {
    let (ours, theirs) = UnixStream::pair()?;
    // SAFETY: `stress` and `mark` start no thread in this process, so the child finds no lock taken.
    let pid = unsafe { libc::fork() };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    if pid == 0 {
        drop(ours);
        supervise(streams, &theirs);
    }
    Ok(ours)
}

fn ask(socket: &UnixStream, setup: &Setup<'_>) -> io::Result<Reply> {
    send(socket, &(setup.program, setup.output_limit))?;
    while !is_readable(socket, BETWEEN_LOOKS_FOR_A_SIGNAL) {
        if interrupt::is_pending() {
            // The supervisor then kills the solution, and ends without a reply.
            socket.shutdown(Shutdown::Write)?;
            break;
        }
    }
    receive(socket)
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(socket).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// The whole life of the supervisor.
fn supervise(streams: &Streams, socket: &UnixStream) -> ! {
    // A signal that is sent to both processes only cancels the run here.
    let _hold = interrupt::hold();
    become_supervisor();
    forbid_core_files();
    let stack = StackLimits::read();
    while serve(streams, socket, &stack).is_ok() {}
    process::exit(0)
}

/// Answers one request. While the solution runs, nothing can come but the end of the socket.
fn serve(streams: &Streams, socket: &UnixStream, stack: &StackLimits) -> io::Result<()> {
    let (program, output_limit): (Program, u64) = receive(socket)?;
    let setup = Setup { program: &program, streams, output_limit };
    let is_cancelled = || is_readable(socket, Duration::ZERO) || interrupt::is_pending();
    let reply: Reply = match stack.run(&setup, is_cancelled) {
        Ok(summary) => Ok(summary),
        Err(Abort::NotStarted(error)) => Err(error.raw_os_error().unwrap_or(libc::EINVAL)),
        Err(Abort::Cancelled) => return Err(io::ErrorKind::Interrupted.into()),
    };
    send(socket, &reply)
}

fn is_readable(socket: &UnixStream, patience: Duration) -> bool {
    let patience = Timespec::try_from(patience).unwrap_or_default();
    poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&patience)) == Ok(1)
}

/// Where the system refuses one of these steps, solutions can still be run without it.
#[expect(unsafe_code, reason = "no library gives a signal its default action")]
fn become_supervisor() {
    // Signals from the terminal, or for the group of the command, no longer come here.
    _ = setsid();
    // A process whose parent has ended becomes our child, so that none is lost from sight.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // SAFETY: it installs no handler. If SIGCHLD stayed ignored, no child could be waited for.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Each solution inherits this limit.
fn forbid_core_files() {
    // Shrinking makes a solution crash hundreds of times, and each could leave a `core` file.
    // Where cores are piped to a program, Linux ignores a limit of 0, and obeys one of 1 byte.
    let maximum = getrlimit(Resource::Core).maximum;
    let bytes = if maximum == Some(0) { 0 } else { 1 };
    _ = setrlimit(Resource::Core, Rlimit { current: Some(bytes), maximum });
}
