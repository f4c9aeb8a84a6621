//! A solution's processes on Windows: one job, which the system ends when we end.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};

use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};

use super::usage::Usage;

/// There is nothing to do: Windows fixes a program's stack when it is linked.
pub fn prepare(_memory: u64) -> io::Result<()> {
    Ok(())
}

pub struct Group {
    job: Job,
    leader: Child,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let leader = command.spawn()?;
        // This fails for a solution that has already ended.
        _ = job.assign_process(leader.as_raw_handle() as isize);
        Ok(Self { job, leader })
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.leader.try_wait(), Ok(None))
    }

    pub fn contains(&self, pid: u32) -> bool {
        self.job.query_process_id_list().is_ok_and(|members| members.contains(&(pid as usize)))
    }

    /// Kills whatever is left. Returns the leader's status, and the totals that the system kept.
    pub fn finish(mut self) -> io::Result<(ExitStatus, Usage)> {
        let times = self.job.query_basic_and_io_accounting_info();
        let memory = get_process_memory_info(self.leader.as_raw_handle() as isize);
        let usage = Usage {
            time: times.map(|job| job.total_user_time + job.total_kernel_time).unwrap_or_default(),
            memory: memory.map_or(0, |info| info.peak_working_set_size as u64),
        };
        _ = self.leader.kill();
        Ok((self.leader.wait()?, usage))
    }
}

pub fn inherited_memory() -> u64 {
    0
}
