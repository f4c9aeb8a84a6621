//! How large a solution's stack may grow on Unix.
//!
//! A judge lets it grow as far as the memory limit. But glibc reserves the stack's limit for every
//! new thread too, which fails if that is more than the machine has, or than `ulimit -v` allows.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::process::total_memory;
use super::summary::{Abort, Summary};
use super::watch::Setup;

pub struct StackLimits {
    /// The limit that the user's shell had.
    usual: Rlimit,
    /// The most that the machine allows.
    most: u64,
}

impl StackLimits {
    /// Call it before the first run, which changes the limit.
    pub fn read() -> Self {
        let usual = getrlimit(Resource::Stack);
        let most = (total_memory() / 2).min(usual.maximum.unwrap_or(u64::MAX));
        Self { usual, most }
    }

    /// Under `ulimit -v`, no one limit suits both many threads and deep recursion. So a solution
    /// first runs with the usual stack, and again with a large one only if it may have run out.
    pub fn run(
        &self,
        setup: &Setup<'_>,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Summary, Abort> {
        let run_with_stack = |size: u64| {
            _ = setrlimit(Resource::Stack, Rlimit { current: Some(size), ..self.usual });
            setup.run(&is_cancelled)
        };
        let large = self.most.min(setup.program.limits.memory);
        let Some(addresses) = getrlimit(Resource::As).current else { return run_with_stack(large) };
        let large = large.min(addresses / 8);
        let small = self.usual.current.unwrap_or(u64::MAX).min(large);
        let summary = run_with_stack(small)?;
        if !summary.is_bad_access || small == large {
            return Ok(summary);
        }
        setup.streams.rewind()?;
        run_with_stack(large)
    }
}
