//! Measures the processes of a solution while they run.

use std::time::Duration;

use sysinfo::{Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::system::Family;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Processor time.
    pub time: Duration,
    /// Bytes of memory that are really in use, not merely reserved.
    pub memory: u64,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }

    pub fn mib(self) -> f64 {
        self.memory as f64 / f64::from(1 << 20)
    }
}

#[derive(Default)]
pub struct Meter {
    /// The most that any measurement found.
    pub usage: Usage,
    /// For how long the solution has neither used the processor nor been in the queue for it.
    pub waited: Duration,
}

impl Meter {
    pub fn measure(&mut self, family: &Family, since_last: Duration) {
        let mut system = processes();
        let members = family.members(&system);
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), true, wanted);

        let mut now = Usage::default();
        let mut is_queued = false;
        for process in members.iter().filter_map(|&pid| system.process(pid)) {
            let usage = usage_of(process);
            now.time += usage.time;
            now.memory += usage.memory;
            // Other systems give this status to a process that sleeps, too.
            is_queued |= cfg!(target_os = "linux") && process.status() == ProcessStatus::Run;
        }
        now.time = family.total_time(now.time);
        if now.time <= self.usage.time && !is_queued {
            self.waited += since_last;
        }
        self.usage = self.usage.max(now);
    }
}

/// All the processes of the system, each with its parent.
pub fn processes() -> System {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    system
}

/// The time includes that of the children that it has waited for, and a page of memory is divided
/// among the processes that share it.
#[cfg(target_os = "linux")]
fn usage_of(process: &Process) -> Usage {
    let Ok(details) = procfs::process::Process::new(process.pid().as_u32() as i32) else {
        return Usage::default();
    };
    let ticks = details.stat().map_or(0, |it| it.utime + it.stime + (it.cutime + it.cstime) as u64);
    let rollup = details.smaps_rollup().ok();
    let share =
        rollup.and_then(|it| it.memory_map_rollup.0.first()?.extension.map.get("Pss").copied());
    Usage {
        time: Duration::from_secs(ticks) / procfs::ticks_per_second() as u32,
        memory: share.unwrap_or(process.memory()),
    }
}

#[cfg(not(target_os = "linux"))]
fn usage_of(process: &Process) -> Usage {
    Usage { time: Duration::from_millis(process.accumulated_cpu_time()), memory: process.memory() }
}
