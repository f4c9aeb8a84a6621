//! On Unix, a process of its own runs the solution for `stress`.
//!
//! It stays small, which matters because a new process counts its parent's peak memory as its own.
//! And it outlives `stress`, however that ends, for long enough to kill the solution.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{self, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::super::meter::Usage;
use super::super::watch::{Ending, Setup};
use crate::interrupt;

/// A request is the output limit. A reply is the kind of ending, the solution's status or the
/// system's error, the nanoseconds and the bytes of memory.
type Reply = [u64; 4];
const NOT_STARTED: u64 = 0;
const EXITED: u64 = 1;
/// The kinds from 2 on.
const STOPS: [Ending; 5] =
    [Ending::TimedOut, Ending::Waited, Ending::OutOfMemory, Ending::Flooded, Ending::Cancelled];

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
                super::unix::become_supervisor(setup.limits.memory);
                while serve(setup, &theirs).is_ok() {}
                process::exit(0)
            }
        }
    }

    pub fn run(&self, _: &Setup, output_limit: u64) -> io::Result<(Ending, Usage)> {
        let mut socket = &self.0;
        socket.write_all(&output_limit.to_ne_bytes())?;
        while !is_readable(socket, 50_000_000) {
            if interrupt::is_pending() {
                socket.shutdown(Shutdown::Write)?;
                break;
            }
        }
        let mut reply = [[0; 8]; 4];
        socket.read_exact(reply.as_flattened_mut())?;
        let [kind, code, nanoseconds, memory]: Reply = reply.map(u64::from_ne_bytes);
        let ending = match kind {
            NOT_STARTED => return Err(io::Error::from_raw_os_error(code as i32)),
            EXITED => Ending::Exited(ExitStatus::from_raw(code as i32)),
            _ => *STOPS.get(kind as usize - 2).ok_or(ErrorKind::InvalidData)?,
        };
        Ok((ending, Usage { time: Duration::from_nanos(nanoseconds), memory }))
    }
}

/// Answers one request. While the solution runs, nothing can come but the end of the socket.
fn serve(setup: &Setup, mut socket: &UnixStream) -> io::Result<()> {
    let mut request = [0; 8];
    socket.read_exact(&mut request)?;
    let is_cancelled = || is_readable(socket, 0) || interrupt::is_pending();
    let reply: Reply = match setup.run(u64::from_ne_bytes(request), is_cancelled) {
        Err(error) => [NOT_STARTED, error.raw_os_error().unwrap_or(libc::EINVAL) as u64, 0, 0],
        Ok((ending, Usage { time, memory })) => {
            let (kind, code) = match ending {
                Ending::Exited(status) => (EXITED, status.into_raw()),
                _ => (2 + STOPS.iter().take_while(|&&stop| stop != ending).count() as u64, 0),
            };
            [kind, code as u64, time.as_nanos() as u64, memory]
        }
    };
    socket.write_all(reply.map(u64::to_ne_bytes).as_flattened())
}

fn is_readable(socket: &UnixStream, nanoseconds: i32) -> bool {
    let patience = Timespec { tv_sec: 0, tv_nsec: nanoseconds.into() };
    poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&patience)) == Ok(1)
}
