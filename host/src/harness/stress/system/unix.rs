//! A solution's processes on Unix: all the descendants of the supervisor, living and ended.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{
    Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit, setsid,
};
use sysinfo::System;

use super::super::meter::{Usage, processes};

/// Sets this process up to run solutions that may use `memory` bytes. Where the system refuses a
/// step, solutions can still be run without it.
#[expect(unsafe_code, reason = "no library gives a signal its default action")]
pub fn become_supervisor(memory: u64) {
    // Signals from the terminal, or for the group of `stress`, no longer come here.
    _ = setsid();
    // A process whose parent has ended becomes our child, so that none is lost from sight.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    // SAFETY: it installs no handler. If SIGCHLD stayed ignored, no child could be waited for.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };

    // The solution inherits the limit on its stack. glibc also reserves that much for each thread,
    // which fails if it is more than the machine has, or than a limit on the address space allows.
    let mut system = System::new();
    system.refresh_memory();
    let space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    let maximum = getrlimit(Resource::Stack).maximum;
    let bounds = [memory, system.total_memory() / 2, space / 8, maximum.unwrap_or(u64::MAX)];
    _ = setrlimit(Resource::Stack, Rlimit { current: bounds.into_iter().min(), maximum });
}

pub struct Family {
    leader: Pid,
    status: Option<ExitStatus>,
    /// The total time and the largest peak of the processes that have been reaped.
    ended: Usage,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let leader = Pid::from_child(&command.process_group(0).spawn()?);
        Ok(Self { leader, status: None, ended: Usage::default() })
    }

    /// The status of the process that was started first, once that has exited.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.reap();
        self.status
    }

    /// The time of all its processes, given that of the `living` ones.
    pub fn total_time(&self, living: Duration) -> Duration {
        self.ended.time + living
    }

    /// Each comes after its parent, so that one that is reaped meanwhile is not counted twice.
    pub fn members(&self, system: &System) -> Vec<sysinfo::Pid> {
        let mut members = vec![sysinfo::Pid::from_u32(process::id())];
        let mut next = 0;
        while let Some(&parent) = members.get(next) {
            let children = system.processes().values().filter(|it| it.parent() == Some(parent));
            members.extend(children.map(sysinfo::Process::pid));
            next += 1;
        }
        members.split_off(1)
    }

    /// Kills whatever is left, and returns the totals that the system kept.
    pub fn finish(mut self) -> Usage {
        _ = kill_process_group(self.leader, Signal::KILL);
        while self.reap() {
            let system = processes();
            let members = self.members(&system).into_iter().filter_map(|pid| system.process(pid));
            // If all that is left belongs to another user, waiting for it would never end.
            if members.filter(|member| member.kill()).count() == 0 {
                break;
            }
        }
        self.ended
    }

    /// Accounts for the children that have ended, and returns true if others are left. Unlike
    /// `waitid` on macOS, `wait4` never reports a child that has only stopped.
    #[expect(unsafe_code, reason = "no library that builds with our oldest Rust offers `wait4`")]
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            let mut totals = MaybeUninit::zeroed();
            // SAFETY: both pointers are writable, and the totals are integers, valid in any case.
            let (pid, totals) = unsafe {
                let pid = libc::wait4(-1, &mut status, libc::WNOHANG, totals.as_mut_ptr());
                (pid, totals.assume_init())
            };
            if pid <= 0 {
                return pid == 0;
            } else if pid == self.leader.as_raw_pid() {
                self.status = Some(ExitStatus::from_raw(status));
            }
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            self.ended.time += duration(totals.ru_utime) + duration(totals.ru_stime);
            self.ended.memory = self.ended.memory.max(totals.ru_maxrss as u64 * unit);
        }
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}
