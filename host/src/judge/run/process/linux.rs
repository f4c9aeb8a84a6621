//! What Linux tells of the running processes.

use std::time::Duration;

use procfs::ProcResult;
use procfs::process::{Process, all_processes};

use super::summary::{Sample, Usage};

/// The state of a thread that runs, or is ready to.
const RUNNABLE: char = 'R';

fn open(pid: u32) -> Option<Process> {
    Process::new(pid as i32).ok()
}

pub fn total_memory() -> u64 {
    let system = rustix::system::sysinfo();
    system.totalram as u64 * u64::from(system.mem_unit)
}

/// Returns a function that gives the children of a process.
pub fn children_finder() -> impl Fn(u32) -> Vec<u32> {
    |pid| {
        let Some(process) = open(pid) else { return Vec::new() };
        // A kernel may be built without these lists, and a thread may end while they are read.
        listed_children(&process).unwrap_or_else(|_| children_among_all(pid))
    }
}

/// Each thread has a list of the children that it has started.
fn listed_children(process: &Process) -> ProcResult<Vec<u32>> {
    let mut children = Vec::new();
    for thread in process.tasks()? {
        children.extend(thread?.children()?);
    }
    Ok(children)
}

fn children_among_all(parent: u32) -> Vec<u32> {
    let Ok(processes) = all_processes() else { return Vec::new() };
    let stats = processes.filter_map(|process| process.ok()?.stat().ok());
    stats.filter(|stat| stat.ppid as u32 == parent).map(|stat| stat.pid as u32).collect()
}

pub fn sample(pid: u32) -> Option<Sample> {
    let process = open(pid)?;
    let stat = process.stat().ok()?;
    let own_time = time_of(stat.utime + stat.stime);
    let childrens_time = time_of((stat.cutime + stat.cstime) as u64);
    let stack_kib = process.status().ok().and_then(|status| status.vmstk);
    let usage = Usage {
        time: own_time + childrens_time,
        memory: share_of_memory(&process).unwrap_or(stat.rss * procfs::page_size()),
        stack: stack_kib.unwrap_or(0) << 10,
    };
    Some(Sample { usage, own_time })
}

fn time_of(ticks: u64) -> Duration {
    Duration::from_secs(ticks) / procfs::ticks_per_second() as u32
}

/// The bytes in use, with each page divided among the processes that share it.
fn share_of_memory(process: &Process) -> Option<u64> {
    let rollup = process.smaps_rollup().ok()?;
    let whole_process = rollup.memory_map_rollup.0.first()?;
    whole_process.extension.map.get("Pss").copied()
}

/// If the process is running and the system will forget its time, the share of a processor that it
/// has had.
pub fn forgotten_share(pid: u32) -> Option<f64> {
    let process = open(pid)?;
    let stat = process.stat().ok()?;
    if stat.state != RUNNABLE {
        return None;
    }
    let ignored_by_parent = Process::new(stat.ppid).ok()?.status().ok()?.sigign;
    let sigchld_bit = 1 << (libc::SIGCHLD - 1);
    if ignored_by_parent & sigchld_bit == 0 {
        return None;
    }
    let Ok(times) = process.schedstat() else { return Some(1.0) };
    let queued_or_running = (times.run_delay + times.sum_exec_runtime).max(1);
    Some(1.0 - times.run_delay as f64 / queued_or_running as f64)
}

/// Returns true if any thread is ready to run. In Java, the first thread only waits for another.
pub fn is_queued(pid: u32) -> bool {
    let Some(threads) = open(pid).and_then(|process| process.tasks().ok()) else { return false };
    threads.flatten().any(|thread| thread.stat().is_ok_and(|stat| stat.state == RUNNABLE))
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn a_child_is_found_with_and_without_the_kernels_lists() {
        let mut shell = Command::new("sh");
        shell.args(["-c", "(echo; read line); :"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut shell = shell.spawn().unwrap();
        // The line comes from the shell's child, which then waits for the end of its input.
        shell.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let children = children_finder()(shell.id());
        assert_eq!(children.len(), 1);
        assert_eq!(children_among_all(shell.id()), children);
        // Another test may reap it first.
        _ = shell.wait();
    }
}
