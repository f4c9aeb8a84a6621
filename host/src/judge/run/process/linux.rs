//! What Linux tells of one running process.

use std::time::Duration;

use procfs::process::Process;
use sysinfo::Pid;

use super::meter::Sample;
use super::summary::Usage;

/// The state of a thread that runs, or is ready to.
const RUNNABLE: char = 'R';

fn open(pid: Pid) -> Option<Process> {
    Process::new(pid.as_u32() as i32).ok()
}

pub fn sample(pid: Pid) -> Option<Sample> {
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
pub fn forgotten_share(pid: Pid) -> Option<f64> {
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
pub fn is_queued(pid: Pid) -> bool {
    let Some(threads) = open(pid).and_then(|process| process.tasks().ok()) else { return false };
    threads.flatten().any(|thread| thread.stat().is_ok_and(|stat| stat.state == RUNNABLE))
}
