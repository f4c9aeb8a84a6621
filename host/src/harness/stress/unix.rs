//! A solution's processes on Unix: one process group, which does not outlive us.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{ptr, thread};

use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process_group, setrlimit,
    waitid,
};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::usage::Usage;

/// The group that is running. Its leader is reaped only after it has been taken out of here, so no
/// signal can reach another process that has got the same number.
fn running() -> MutexGuard<'static, Option<Pid>> {
    static RUNNING: Mutex<Option<Pid>> = Mutex::new(None);
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets a solution's stack grow to `memory` bytes, and has our signals reach it.
pub fn prepare(memory: u64) -> io::Result<()> {
    // The solution inherits the limit. Where the system refuses, it keeps the usual one.
    let maximum = getrlimit(Resource::Stack).maximum;
    let current = Some(memory.min(maximum.unwrap_or(u64::MAX)));
    _ = setrlimit(Resource::Stack, Rlimit { current, maximum });

    // The terminal does not signal another group. What `nohup` or a shell ignores stays ignored.
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP].into_iter();
    let mut signals = Signals::new(signals.filter(|&signal| !is_ignored(signal)))?;
    thread::spawn(move || {
        for signal in &mut signals {
            let group = running();
            let send = |signal| group.map(|group| kill_process_group(group, signal));
            if signal == SIGTSTP {
                send(Signal::STOP);
                _ = emulate_default_handler(signal);
                send(Signal::CONT);
            } else {
                send(Signal::KILL);
                process::exit(128 + signal);
            }
        }
    });
    Ok(())
}

pub struct Group(Pid);

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut running = running();
        let leader = Pid::from_child(&command.process_group(0).spawn()?);
        *running = Some(leader);
        Ok(Self(leader))
    }

    /// Returns true until the leader exits, and does not reap it.
    pub fn is_running(&mut self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(self.0), options), Ok(None))
    }

    pub fn contains(&self, pid: u32) -> bool {
        // Linux says 0 for the group of a kernel thread, which rustix does not expect.
        #[expect(unsafe_code, reason = "rustix's `getpgid` takes a group of 0 to be impossible")]
        // SAFETY: it takes any number, and touches no memory of ours.
        let group = unsafe { libc::getpgid(pid as i32) };
        pid != 0 && group == self.0.as_raw_pid()
    }

    /// Kills whatever is left. Returns the leader's status, and the totals that the system kept.
    #[expect(unsafe_code, reason = "no library that builds with our oldest Rust offers `wait4`")]
    pub fn finish(self) -> io::Result<(ExitStatus, Usage)> {
        if let Some(group) = running().take() {
            _ = kill_process_group(group, Signal::KILL);
        }
        let (mut status, mut totals) = (0, MaybeUninit::uninit());
        // SAFETY: both pointers are writable, and a call that succeeds fills the totals.
        let totals = unsafe {
            if libc::wait4(self.0.as_raw_pid(), &mut status, 0, totals.as_mut_ptr()) < 0 {
                return Err(io::Error::last_os_error());
            }
            totals.assume_init()
        };
        Ok((ExitStatus::from_raw(status), usage(&totals)))
    }
}

/// Our own peak memory. The system counts that as a child's too, so no child reports less.
#[expect(unsafe_code, reason = "rustix has no `getrusage`")]
pub fn inherited_memory() -> u64 {
    let mut totals = MaybeUninit::zeroed();
    // SAFETY: the pointer is writable, and the totals are integers, valid even if the call fails.
    let totals = unsafe {
        libc::getrusage(libc::RUSAGE_SELF, totals.as_mut_ptr());
        totals.assume_init()
    };
    usage(&totals).memory
}

fn usage(totals: &libc::rusage) -> Usage {
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Usage {
        time: duration(totals.ru_utime) + duration(totals.ru_stime),
        memory: totals.ru_maxrss as u64 * unit,
    }
}

#[expect(unsafe_code, reason = "no library reads a signal's action without changing it")]
fn is_ignored(signal: i32) -> bool {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action it only writes the old one, and zeros are a valid action too.
    unsafe {
        libc::sigaction(signal, ptr::null(), action.as_mut_ptr());
        action.assume_init().sa_sigaction == libc::SIG_IGN
    }
}
