//! On Unix, a process of its own runs the solution for `stress`.
//!
//! It stays small, which matters because a new process counts its parent's peak memory as its own.
//! And it outlives `stress`, however that ends, for long enough to kill the solution.

use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::process;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};
use serde::{Serialize, de::DeserializeOwned};

use super::program::Program;
use super::stack;
use super::summary::{Abort, Summary};
use super::watch::{Setup, Streams};
use crate::system::interrupt;

/// A request and its reply are each a line of JSON. A cancelled run has no reply.
/// The error is the `errno` of a solution that would not start.
type Reply = Result<Summary, i32>;

pub struct Supervisor(UnixStream);

impl Supervisor {
    /// Call it before any thread is started, and before anything large is read.
    #[expect(unsafe_code, reason = "no library forks safely, since that depends on the program")]
    pub fn start(streams: &Streams) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // SAFETY: there is only one thread, so the child finds no lock taken.
        match unsafe { libc::fork() } {
            ..0 => Err(io::Error::last_os_error()),
            1.. => Ok(Self(ours)),
            0 => {
                drop(ours);
                // A signal that is sent to both processes only cancels the run here.
                let _hold = interrupt::hold();
                become_supervisor();
                set_limits();
                while serve(streams, &theirs).is_ok() {}
                process::exit(0)
            }
        }
    }

    pub fn run(&self, setup: &Setup<'_>) -> Result<Summary, Abort> {
        let reply = self.ask(setup).map_err(|_| Abort::Cancelled)?;
        Ok(reply.map_err(io::Error::from_raw_os_error)?)
    }

    fn ask(&self, setup: &Setup<'_>) -> io::Result<Reply> {
        let socket = &self.0;
        send(socket, &(setup.program, setup.output_limit))?;
        while !is_readable(socket, 50_000_000) {
            if interrupt::is_pending() {
                socket.shutdown(Shutdown::Write)?;
                break;
            }
        }
        receive(socket)
    }
}

fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

fn receive<T: DeserializeOwned>(socket: &UnixStream) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(socket).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// Answers one request. While the solution runs, nothing can come but the end of the socket.
fn serve(streams: &Streams, socket: &UnixStream) -> io::Result<()> {
    let (program, output_limit): (Program, u64) = receive(socket)?;
    let setup = Setup { program: &program, streams, output_limit };
    let is_cancelled = || is_readable(socket, 0) || interrupt::is_pending();
    let reply: Reply = match stack::run(&setup, is_cancelled) {
        Ok(summary) => Ok(summary),
        Err(Abort::NotStarted(error)) => Err(error.raw_os_error().unwrap_or(libc::EINVAL)),
        Err(Abort::Cancelled) => return Err(io::ErrorKind::Interrupted.into()),
    };
    send(socket, &reply)
}

fn is_readable(socket: &UnixStream, nanoseconds: i32) -> bool {
    let patience = Timespec { tv_sec: 0, tv_nsec: nanoseconds.into() };
    poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&patience)) == Ok(1)
}

/// Where the system refuses one of these steps, solutions can still be run without it.
#[expect(unsafe_code, reason = "no library gives a signal its default action")]
fn become_supervisor() {
    // Signals from the terminal, or for the group of `stress`, no longer come here.
    _ = setsid();
    // A process whose parent has ended becomes our child, so that none is lost from sight.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // SAFETY: it installs no handler. If SIGCHLD stayed ignored, no child could be waited for.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Sets the limits that a solution inherits, other than that of its stack.
fn set_limits() {
    // sysinfo raises the limit on open files when it is first called, so that is undone here.
    let open_files = getrlimit(Resource::Nofile);
    sysinfo::set_open_files_limit(0);
    _ = setrlimit(Resource::Nofile, open_files);

    // Shrinking makes a solution crash hundreds of times, and each could leave a `core` file.
    // Where cores are piped to a program, Linux ignores a limit of 0, and obeys one of 1 byte.
    let maximum = getrlimit(Resource::Core).maximum;
    _ = setrlimit(Resource::Core, Rlimit { current: Some(maximum.unwrap_or(1).min(1)), maximum });
}
