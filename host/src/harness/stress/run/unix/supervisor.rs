//! On Unix, a process of its own runs the solution for `stress`.
//!
//! It stays small, which matters because a new process counts its parent's peak memory as its own.
//! And it outlives `stress`, however that ends, for long enough to kill the solution.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::process;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, setsid};
use serde::{Deserialize, Serialize};

use super::limits::Setup;
use super::outcome::{Abort, Outcome};
use crate::interrupt;

/// A request is only the output limit. The reply is a line of JSON, and a cancelled run has none.
#[derive(Serialize, Deserialize)]
enum Reply {
    Ran(Outcome),
    NotStarted { errno: i32 },
}

pub struct Supervisor(UnixStream);

impl Supervisor {
    /// Call it before any thread is started, and before anything large is read.
    #[expect(unsafe_code, reason = "no library forks safely, since that depends on the program")]
    pub fn start(setup: &Setup) -> io::Result<Self> {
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
                set_limits(setup.limits.memory);
                while serve(setup, &theirs).is_ok() {}
                process::exit(0)
            }
        }
    }

    pub fn run(&self, _: &Setup, output_limit: u64) -> Result<Outcome, Abort> {
        match self.ask(output_limit) {
            Ok(Reply::Ran(outcome)) => Ok(outcome),
            Ok(Reply::NotStarted { errno }) => Err(io::Error::from_raw_os_error(errno).into()),
            Err(_) => Err(Abort::Cancelled),
        }
    }

    fn ask(&self, output_limit: u64) -> io::Result<Reply> {
        let mut socket = &self.0;
        socket.write_all(&output_limit.to_ne_bytes())?;
        while !is_readable(socket, 50_000_000) {
            if interrupt::is_pending() {
                socket.shutdown(Shutdown::Write)?;
                break;
            }
        }
        let mut reply = String::new();
        BufReader::new(socket).read_line(&mut reply)?;
        Ok(serde_json::from_str(&reply)?)
    }
}

/// Answers one request. While the solution runs, nothing can come but the end of the socket.
fn serve(setup: &Setup, mut socket: &UnixStream) -> io::Result<()> {
    let mut request = [0; 8];
    socket.read_exact(&mut request)?;
    let is_cancelled = || is_readable(socket, 0) || interrupt::is_pending();
    let reply = match setup.run(u64::from_ne_bytes(request), is_cancelled) {
        Ok(outcome) => Reply::Ran(outcome),
        Err(Abort::NotStarted(error)) => {
            Reply::NotStarted { errno: error.raw_os_error().unwrap_or(libc::EINVAL) }
        }
        Err(Abort::Cancelled) => return Err(io::ErrorKind::Interrupted.into()),
    };
    socket.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())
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

/// Sets the limits that a solution inherits, if it may use `memory` bytes.
fn set_limits(memory: u64) {
    // sysinfo raises the limit on open files when it is first called, so that is undone here.
    let open_files = getrlimit(Resource::Nofile);
    sysinfo::set_open_files_limit(0);
    _ = setrlimit(Resource::Nofile, open_files);

    // Shrinking makes a solution crash hundreds of times, and each could leave a `core` file.
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });

    // glibc reserves the stack's limit for each thread too, which fails if it is more than the
    // machine has, or than a limit on the address space allows.
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    let maximum = getrlimit(Resource::Stack).maximum;
    let bounds = [memory, system.total_memory() / 2, space / 8, maximum.unwrap_or(u64::MAX)];
    _ = setrlimit(Resource::Stack, Rlimit { current: bounds.into_iter().min(), maximum });
}
