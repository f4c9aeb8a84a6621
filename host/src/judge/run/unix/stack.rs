//! How large a solution's stack may grow on Unix.
//!
//! A judge lets it grow as far as the memory limit. But glibc reserves the stack's limit for every
//! new thread too, which fails if that is more than the machine has, or than `ulimit -v` allows.

use std::sync::LazyLock;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::summary::{Abort, Summary};
use super::watch::Setup;

/// The limit that the user's shell had, and the most that the machine allows.
static LIMITS: LazyLock<(Rlimit, u64)> = LazyLock::new(|| {
    let usual = getrlimit(Resource::Stack);
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    (usual, (system.total_memory() / 2).min(usual.maximum.unwrap_or(u64::MAX)))
});

/// Under `ulimit -v`, no one limit suits both many threads and deep recursion. So a solution first
/// runs with the usual stack, and again with a large one only if it may have run out.
pub fn run(setup: &Setup<'_>, is_cancelled: impl Fn() -> bool) -> Result<Summary, Abort> {
    let (usual, most) = *LIMITS;
    let run = |size: u64| {
        _ = setrlimit(Resource::Stack, Rlimit { current: Some(size), ..usual });
        setup.run(&is_cancelled)
    };
    let large = most.min(setup.program.limits.memory);
    let Some(addresses) = getrlimit(Resource::As).current else { return run(large) };
    let large = large.min(addresses / 8);
    let small = usual.current.unwrap_or(u64::MAX).min(large);
    let summary = run(small)?;
    if !summary.is_bad_access || small == large {
        return Ok(summary);
    }
    setup.streams.rewind()?;
    run(large)
}
