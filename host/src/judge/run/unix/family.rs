//! A solution's processes on Unix: all the descendants of the supervisor, living and ended.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::process::children_finder;
use super::summary::Usage;

pub struct Family {
    leader: Pid,
    status: Option<ExitStatus>,
    /// The total time and the largest peak of the processes that have been reaped.
    ended: Usage,
    #[cfg(target_os = "linux")]
    _lifeline: Option<(io::PipeReader, io::PipeWriter)>,
}

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let child = command.process_group(0).spawn()?;
        let leader = Pid::from_child(&child);
        Ok(Self {
            leader,
            status: None,
            ended: Usage::default(),
            #[cfg(target_os = "linux")]
            _lifeline: lifeline(leader).ok(),
        })
    }

    /// Sleeps for this `time`. On Linux the leader's end wakes it at once, so there it can afford
    /// to sleep for 2 ms at least.
    pub fn pause(&self, time: Duration) {
        #[cfg(target_os = "linux")]
        {
            use rustix::event::{PollFd, PollFlags, poll};
            use rustix::process::{PidfdFlags, pidfd_open};
            if let Ok(leader) = pidfd_open(self.leader, PidfdFlags::empty()) {
                let time = time.max(Duration::from_millis(2)).try_into().unwrap_or_default();
                _ = poll(&mut [PollFd::new(&leader, PollFlags::IN)], Some(&time));
                return;
            }
        }
        std::thread::sleep(time);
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
    pub fn members(&self) -> Vec<u32> {
        let children_of = children_finder();
        let mut members = children_of(process::id());
        let mut next = 0;
        while let Some(&parent) = members.get(next) {
            members.extend(children_of(parent));
            next += 1;
        }
        members
    }

    /// Kills whatever is left, and returns the totals that the system kept.
    pub fn finish(mut self) -> Usage {
        self.end_leader();
        while self.reap() {
            // If all that is left belongs to another user, waiting for it would never end.
            if !self.kill_members() {
                break;
            }
        }
        self.ended
    }

    /// Returns true if any of them could be signalled.
    fn kill_members(&self) -> bool {
        let mut has_signalled = false;
        for member in self.members() {
            if let Some(pid) = Pid::from_raw(member as i32) {
                has_signalled |= kill_process(pid, Signal::KILL).is_ok();
            }
        }
        has_signalled
    }

    /// macOS does not list a process that is dying. If the leader were not waited for here, the
    /// next run would reap it and be charged for it.
    fn end_leader(&mut self) {
        _ = kill_process_group(self.leader, Signal::KILL);
        // macOS refuses to signal a process that has just ended, which `reap` then finds.
        if self.status.is_none() && kill_process(self.leader, Signal::KILL).is_ok() {
            self.wait(self.leader.as_raw_pid(), 0);
        }
    }

    /// Accounts for the children that have ended, and returns true if others are left.
    fn reap(&mut self) -> bool {
        const ANY_CHILD: libc::pid_t = -1;
        loop {
            // The result is 0 if children are still running, and negative if there are none.
            let pid = self.wait(ANY_CHILD, libc::WNOHANG);
            if pid <= 0 {
                return pid == 0;
            }
        }
    }

    /// Calls `wait4`, and accounts for the child that it returns. Unlike `waitid` on macOS, it
    /// never reports a child that has only stopped.
    #[expect(unsafe_code, reason = "no library that builds with our oldest Rust offers `wait4`")]
    fn wait(&mut self, child: libc::pid_t, options: i32) -> libc::pid_t {
        let mut status = 0;
        let mut totals = MaybeUninit::zeroed();
        // SAFETY: both pointers are writable, and the totals are integers, valid in any case.
        let (pid, totals) = unsafe {
            let pid = libc::wait4(child, &mut status, options, totals.as_mut_ptr());
            (pid, totals.assume_init())
        };
        if pid == self.leader.as_raw_pid() {
            self.status = Some(ExitStatus::from_raw(status));
        }
        if pid > 0 {
            // macOS counts the peak in bytes, and the others in KiB.
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            for time in [totals.ru_utime, totals.ru_stime] {
                self.ended.time += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            self.ended.memory = self.ended.memory.max(totals.ru_maxrss as u64 * unit);
        }
        pid
    }
}

/// Unix has no status for it, so it is a bad access just as memory reaches its limit.
pub fn is_stack_overflow(status: ExitStatus, is_at_limit: bool) -> bool {
    is_bad_access(status) && is_at_limit
}

/// A shell reports its child's signal as a status above 128.
pub fn is_bad_access(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGSEGV) || status.code() == Some(128 + libc::SIGSEGV)
}

/// Makes a pipe whose closing kills the process `group`, so that the solution cannot outlive a
/// supervisor that is killed. When one end of a pipe closes, Linux signals the owner of the other.
///
/// `PR_SET_PDEATHSIG` would kill only the leader, and would need a `fork` for each run.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no library chooses the signal that a pipe sends")]
fn lifeline(group: Pid) -> io::Result<(io::PipeReader, io::PipeWriter)> {
    use std::os::fd::AsRawFd;

    const F_SETSIG: i32 = 10;
    let (reader, writer) = io::pipe()?;
    for end in [reader.as_raw_fd(), writer.as_raw_fd()] {
        // SAFETY: the end is open, and each of these commands takes one integer.
        unsafe {
            libc::fcntl(end, libc::F_SETOWN, -group.as_raw_pid());
            libc::fcntl(end, F_SETSIG, libc::SIGKILL);
            libc::fcntl(end, libc::F_SETFL, libc::O_ASYNC);
        }
    }
    Ok((reader, writer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leader_is_reaped_without_the_list_of_processes() {
        let mut sleep = Command::new("sleep");
        sleep.arg("60");
        let mut family = Family::spawn(sleep).unwrap();
        family.end_leader();
        assert_eq!(family.status.and_then(|status| status.signal()), Some(libc::SIGKILL));
    }
}
