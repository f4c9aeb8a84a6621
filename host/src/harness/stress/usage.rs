//! Measures the processes of a solution while they run.

use std::time::Duration;

use sysinfo::{ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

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
}

#[derive(Default)]
pub struct Meter {
    /// It is made late, because most runs end before the first measurement.
    system: Option<System>,
    /// The most that any measurement found.
    pub usage: Usage,
    /// For how long the solution has neither used the processor nor been in the queue for it.
    pub waited: Duration,
}

impl Meter {
    pub fn measure(&mut self, is_member: impl Fn(u32) -> bool, since_last: Duration) {
        let system = self.system.get_or_insert_default();
        let wanted = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut members: Vec<_> = system.processes().keys().copied().collect();
        members.retain(|pid| is_member(pid.as_u32()));
        let wanted = wanted.with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), true, wanted);

        let (mut now, mut is_queued) = (Usage::default(), false);
        for process in members.iter().filter_map(|&pid| system.process(pid)) {
            now.time += Duration::from_millis(process.accumulated_cpu_time());
            now.memory += process.memory();
            // Other systems give this status to a process that sleeps, too.
            is_queued |= cfg!(target_os = "linux") && process.status() == ProcessStatus::Run;
        }
        if now.time <= self.usage.time && !is_queued {
            self.waited += since_last;
        }
        self.usage = self.usage.max(now);
    }
}
