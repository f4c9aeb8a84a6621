//! Measures the processes of a solution while they run.

use std::collections::HashMap;
use std::time::Duration;

use sysinfo::Pid;

use super::family::Family;
use super::summary::Usage;

#[derive(Default)]
pub struct Meter {
    /// The most that any measurement found.
    pub usage: Usage,
    /// For how long the solution has neither used the processor nor been in the queue for it.
    pub waited: Duration,
    /// The system forgets the time of a child whose parent ignores SIGCHLD. So this is a second
    /// total, of what was seen from one measurement to the next.
    seen: Duration,
    own_times: HashMap<Pid, Duration>,
}

impl Meter {
    pub fn measure(&mut self, family: &Family, since_last: Duration) {
        let members = family.members();
        let mut now = Usage::default();
        let mut own_times = HashMap::new();
        for &pid in &members {
            let Some((usage, own_time)) = usage_of(pid) else { continue };
            now.time += usage.time;
            now.memory += usage.memory;
            now.stack += usage.stack;
            self.seen += match self.own_times.get(&pid) {
                Some(&before) => own_time.saturating_sub(before),
                None => own_time.max(since_last.mul_f64(forgotten_share(pid).unwrap_or(0.0))),
            };
            own_times.insert(pid, own_time);
        }
        self.own_times = own_times;
        now.time = family.total_time(now.time).max(self.seen);
        if now.time <= self.usage.time && !members.into_iter().any(is_queued) {
            self.waited += since_last;
        }
        self.usage = self.usage.max(now);
    }
}

/// The time includes that of the children that it has waited for, and a page of memory is divided
/// among the processes that share it. Its own time comes second.
#[cfg(target_os = "linux")]
fn usage_of(pid: Pid) -> Option<(Usage, Duration)> {
    let process = procfs::process::Process::new(pid.as_u32() as i32).ok()?;
    let stat = process.stat().ok()?;
    let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
    let rollup = process.smaps_rollup().ok();
    let share =
        rollup.and_then(|it| it.memory_map_rollup.0.first()?.extension.map.get("Pss").copied());
    let stack_kib = process.status().ok().and_then(|status| status.vmstk);
    let time = |ticks| Duration::from_secs(ticks) / procfs::ticks_per_second() as u32;
    let usage = Usage {
        time: time(ticks),
        memory: share.unwrap_or(stat.rss * procfs::page_size()),
        stack: stack_kib.unwrap_or(0) << 10,
    };
    Some((usage, time(stat.utime + stat.stime)))
}

#[cfg(not(target_os = "linux"))]
fn usage_of(pid: Pid) -> Option<(Usage, Duration)> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted);
    let process = system.process(pid)?;
    let time = Duration::from_millis(process.accumulated_cpu_time());
    Some((Usage { time, memory: process.memory(), stack: 0 }, time))
}

/// A new child that is running, and that the system will forget, stands for the like that came and
/// went unseen since the last measurement. Returns the share of a processor that it has had.
#[cfg(target_os = "linux")]
fn forgotten_share(pid: Pid) -> Option<f64> {
    let process = procfs::process::Process::new(pid.as_u32() as i32).ok()?;
    let stat = process.stat().ok().filter(|stat| stat.state == 'R')?;
    let parent = procfs::process::Process::new(stat.ppid).and_then(|parent| parent.status());
    let is_forgotten = parent.ok()?.sigign & 1 << (libc::SIGCHLD - 1) != 0;
    let queued = process.schedstat().map_or(0.0, |times| {
        times.run_delay as f64 / (times.run_delay + times.sum_exec_runtime).max(1) as f64
    });
    is_forgotten.then_some(1.0 - queued)
}

#[cfg(not(target_os = "linux"))]
fn forgotten_share(_: Pid) -> Option<f64> {
    None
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
