//! Measures the processes of a solution while they run.

use std::time::Duration;

use sysinfo::Pid;

use super::family::Family;
use super::outcome::Usage;

#[derive(Default)]
pub struct Meter {
    /// The most that any measurement found.
    pub usage: Usage,
    /// For how long the solution has neither used the processor nor been in the queue for it.
    pub waited: Duration,
}

impl Meter {
    pub fn measure(&mut self, family: &Family, since_last: Duration) {
        let members = family.members();
        let mut now = Usage::default();
        for usage in members.iter().filter_map(|&pid| usage_of(pid)) {
            now.time += usage.time;
            now.memory += usage.memory;
            now.stack += usage.stack;
        }
        now.time = family.total_time(now.time);
        if now.time <= self.usage.time && !members.into_iter().any(is_queued) {
            self.waited += since_last;
        }
        self.usage = self.usage.max(now);
    }
}

/// The time includes that of the children that it has waited for, and a page of memory is divided
/// among the processes that share it.
#[cfg(target_os = "linux")]
fn usage_of(pid: Pid) -> Option<Usage> {
    let process = procfs::process::Process::new(pid.as_u32() as i32).ok()?;
    let stat = process.stat().ok()?;
    let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    let rollup = process.smaps_rollup().ok();
    let share =
        rollup.and_then(|it| it.memory_map_rollup.0.first()?.extension.map.get("Pss").copied());
    let stack_kib = process.status().ok().and_then(|status| status.vmstk);
    Some(Usage {
        time: Duration::from_secs(ticks) / procfs::ticks_per_second() as u32,
        memory: share.unwrap_or(stat.rss * procfs::page_size()),
        stack: stack_kib.unwrap_or(0) << 10,
    })
}

#[cfg(not(target_os = "linux"))]
fn usage_of(pid: Pid) -> Option<Usage> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted);
    let process = system.process(pid)?;
    let time = Duration::from_millis(process.accumulated_cpu_time());
    Some(Usage { time, memory: process.memory(), stack: 0 })
}

/// Returns true if any thread is ready to run. In Java, the first thread only waits for another.
#[cfg(target_os = "linux")]
fn is_queued(pid: Pid) -> bool {
    let threads = procfs::process::Process::new(pid.as_u32() as i32).and_then(|it| it.tasks());
    threads.is_ok_and(|threads| {
        threads.flatten().any(|thread| thread.stat().is_ok_and(|stat| stat.state == 'R'))
    })
}

/// Other systems report the same state for a process that sleeps.
#[cfg(not(target_os = "linux"))]
fn is_queued(_: Pid) -> bool {
    false
}
