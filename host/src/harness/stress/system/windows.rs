//! A solution's processes on Windows: one job, which the system ends when we end.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use sysinfo::{Pid, System};
use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};

use super::super::meter::Usage;
use super::super::watch::{Ending, Setup};
use crate::interrupt;

/// A job does all that takes a process of its own on Unix.
pub struct Supervisor;

impl Supervisor {
    pub fn start(_: &Setup) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn run(&self, setup: &Setup, output_limit: u64) -> io::Result<(Ending, Usage)> {
        setup.run(output_limit, interrupt::is_pending)
    }
}

pub struct Family {
    job: Job,
    leader: Child,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let leader = command.spawn()?;
        // This fails for a solution that has already ended.
        _ = job.assign_process(leader.as_raw_handle() as isize);
        Ok(Self { job, leader })
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok()?
    }

    /// The job's time, which includes that of the processes that have ended.
    pub fn total_time(&self, living: Duration) -> Duration {
        let times = self.job.query_basic_and_io_accounting_info();
        times.map(|job| job.total_user_time + job.total_kernel_time).unwrap_or_default().max(living)
    }

    pub fn members(&self, _: &System) -> Vec<Pid> {
        self.job.query_process_id_list().into_iter().flatten().map(Pid::from).collect()
    }

    /// Kills whatever is left, and returns the totals that the system kept.
    pub fn finish(mut self) -> Usage {
        let memory = get_process_memory_info(self.leader.as_raw_handle() as isize);
        let memory = memory.map_or(0, |info| info.peak_working_set_size as u64);
        _ = self.leader.kill();
        _ = self.leader.wait();
        Usage { time: self.total_time(Duration::ZERO), memory }
    }
}
