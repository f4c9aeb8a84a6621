//! What systems other than Linux tell of the running processes.

use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::summary::{Sample, Usage};

#[cfg(unix)]
pub fn total_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    system.total_memory()
}

/// Returns a function that gives the children of a process, from one list of all processes.
#[cfg(unix)]
pub fn children_finder() -> impl Fn(u32) -> Vec<u32> {
    let mut system = System::new();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    move |parent| {
        let processes = system.processes().values();
        let children = processes.filter(|it| it.parent() == Some(Pid::from_u32(parent)));
        children.map(|child| child.pid().as_u32()).collect()
    }
}

pub fn sample(pid: u32) -> Option<Sample> {
    let pid = Pid::from_u32(pid);
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), true, wanted);
    let process = system.process(pid)?;
    let time = Duration::from_millis(process.accumulated_cpu_time());
    Some(Sample { usage: Usage { time, memory: process.memory(), stack: 0 }, own_time: time })
}

/// They do not tell which signals a process ignores.
pub fn forgotten_share(_: u32) -> Option<f64> {
    None
}

/// They report the same state for a process that sleeps.
pub fn is_queued(_: u32) -> bool {
    false
}
