//! A solution's processes on Unix: all the descendants of the supervisor, living and ended.

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::outcome::Usage;

pub struct Family {
    leader: Pid,
    status: Option<ExitStatus>,
    /// The total time and the largest peak of the processes that have been reaped.
    ended: Usage,
}

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        die_with_parent(&mut command)?;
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
    pub fn members(&self) -> Vec<sysinfo::Pid> {
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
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
        self.end_leader();
        while self.reap() {
            let members = self.members().into_iter();
            let members = members.filter_map(|pid| Pid::from_raw(pid.as_u32() as i32));
            // If all that is left belongs to another user, waiting for it would never end.
            if members.filter(|&pid| kill_process(pid, Signal::KILL).is_ok()).count() == 0 {
                break;
            }
        }
        self.ended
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
        loop {
            if let pid @ ..=0 = self.wait(-1, libc::WNOHANG) {
                return pid == 0;
            }
        }
    }

    /// Calls `wait4`, and accounts for the child that it returns. Unlike `waitid` on macOS, it never
    /// reports a child that has only stopped.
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
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            self.ended.time += duration(totals.ru_utime) + duration(totals.ru_stime);
            self.ended.memory = self.ended.memory.max(totals.ru_maxrss as u64 * unit);
        }
        pid
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000)
}

/// Returns true for a bad access just as the `peak` of memory reached the `limit`, where every
/// thread's stack ends. A shell reports its child's signal as a status above 128.
pub fn is_stack_overflow(status: ExitStatus, peak: u64, limit: u64) -> bool {
    const OTHER_MEMORY: u64 = 4 << 20;
    let signal = status.signal().or(status.code().map(|code| code - 128));
    signal == Some(libc::SIGSEGV) && peak.abs_diff(limit) < OTHER_MEMORY.min(limit / 4)
}

/// Has the system kill the solution if the supervisor is killed first.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "no library runs a step between `fork` and `exec` safely")]
fn die_with_parent(command: &mut Command) -> io::Result<()> {
    use std::ffi::CString;
    use std::{iter, ptr};

    let words = iter::once(command.get_program()).chain(command.get_args());
    let words: Vec<_> =
        words.map(|word| CString::new(word.as_encoded_bytes())).collect::<Result<_, _>>()?;
    let step = move || {
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if !words[0].as_bytes().contains(&b'/') {
            return Ok(());
        }
        // After such a step the standard library calls `execvp`, which gives a file that is no
        // program to the shell. Another system's executable would then seem to crash.
        let pointers: Vec<_> = words.iter().map(|it| it.as_ptr()).chain([ptr::null()]).collect();
        // SAFETY: these are C strings, in a list that ends with a null pointer.
        unsafe { libc::execv(pointers[0], pointers.as_ptr()) };
        Err(io::Error::last_os_error())
    };
    // SAFETY: the supervisor has only one thread, so its child finds no lock taken.
    unsafe { command.pre_exec(step) };
    Ok(())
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
