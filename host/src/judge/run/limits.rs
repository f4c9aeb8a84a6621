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

    /// A stack may grow to the limit of memory, and the program has some other memory besides. So
    /// a program whose stack overflows dies within this many bytes of the limit.
    pub fn slack(self) -> u64 {
        (self.memory / 4).min(4 << 20)
    }
}
