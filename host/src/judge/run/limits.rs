//! What a solution may use in one run.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// Processor time.
    pub time: Duration,
    /// Bytes of memory that are really in use.
    pub memory: u64,
}

impl Limits {
    /// How long a solution may do nothing.
    pub fn waiting(self) -> Duration {
        2 * self.time + Duration::from_secs(1)
    }

    /// Each thread's stack ends at the limit of memory, give or take this much of other memory.
    pub fn slack(self) -> u64 {
        (self.memory / 4).min(4 << 20)
    }
}
