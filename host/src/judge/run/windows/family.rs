//! A solution's processes on Windows: one job, which the system ends when we end.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};
use win32job::utils::get_process_memory_info;
use win32job::{ExtendedLimitInfo, Job};

use super::summary::Usage;

pub struct Family {
    job: Job,
    leader: Box<dyn ChildWrapper>,
}

impl Family {
    pub fn spawn(command: Command) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // `JobObject` keeps the solution suspended until this closure has returned, so it can start
        // no child outside our job. That job is needed too, since it counts time and dies with us.
        let leader = CommandWrap::from(command).wrap(JobObject).spawn_with(|command| {
            let mut leader = command.spawn()?;
            if let Err(error) = job.assign_process(leader.as_raw_handle() as isize) {
                _ = leader.kill();
                return Err(error.into());
            }
            Ok(leader)
        })?;
        // Without its wrapper, waiting for the leader does not wait for its children.
        Ok(Self { job, leader: leader.into_inner() })
    }

    pub fn pause(&self, time: Duration) {
        std::thread::sleep(time);
    }

    pub fn status(&mut self) -> Option<ExitStatus> {
        self.leader.try_wait().ok()?
    }

    /// The job's time, which includes that of the processes that have ended.
    pub fn total_time(&self, living: Duration) -> Duration {
        match self.job.query_basic_and_io_accounting_info() {
            Ok(job) => living.max(job.total_user_time + job.total_kernel_time),
            Err(_) => living,
        }
    }

    pub fn members(&self) -> Vec<u32> {
        self.job.query_process_id_list().into_iter().flatten().map(|pid| pid as u32).collect()
    }

    /// Kills whatever is left, and returns the totals that the system kept.
    pub fn finish(mut self) -> Usage {
        let handle = self.leader.process_handle().map(|handle| handle.as_raw_handle() as isize);
        let info = handle.and_then(|handle| get_process_memory_info(handle).ok());
        let memory = info.map_or(0, |info| info.peak_working_set_size as u64);
        _ = self.leader.kill();
        _ = self.leader.wait();
        Usage { time: self.total_time(Duration::ZERO), memory, stack: 0 }
    }
}

pub fn is_stack_overflow(status: ExitStatus, _is_at_limit: bool) -> bool {
    const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
    status.code() == Some(STATUS_STACK_OVERFLOW as i32)
}

pub fn is_bad_access(status: ExitStatus) -> bool {
    const STATUS_ACCESS_VIOLATION: u32 = 0xC000_0005;
    status.code() == Some(STATUS_ACCESS_VIOLATION as i32)
}
