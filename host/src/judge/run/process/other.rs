//! What systems other than Linux tell of one running process.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::meter::Sample;
use super::summary::Usage;

pub fn sample(pid: Pid) -> Option<Sample> {
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted);
    let process = system.process(pid)?;
    let time = Duration::from_millis(process.accumulated_cpu_time());
    Some(Sample { usage: Usage { time, memory: process.memory(), stack: 0 }, own_time: time })
}

/// They do not tell which signals a process ignores.
pub fn forgotten_share(_: Pid) -> Option<f64> {
    None
}

/// They report the same state for a process that sleeps.
pub fn is_queued(_: Pid) -> bool {
    false
}
