//! How one run of a solution ended, and what it used.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub ending: Ending,
    pub usage: Usage,
    /// Whether it died of touching an address that is not its own, as when its stack ends.
    pub is_bad_access: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Finished,
    /// It ended with this status, in the system's words.
    Crashed(String),
    TimedOut,
    /// It used little processor time, but did not end.
    Waited,
    OutOfMemory,
    OutOfStack,
    Flooded,
}

impl Ending {
    /// Returns true if the solution ended by itself, within its limits.
    pub fn is_its_own(&self) -> bool {
        matches!(self, Self::Finished | Self::Crashed(_))
    }
}

/// Why a run has no summary.
pub enum Abort {
    NotStarted(io::Error),
    /// A signal came to the command, or to its supervisor.
    Cancelled,
}

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Self {
        Self::NotStarted(error)
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    /// Processor time.
    pub time: Duration,
    /// Bytes of memory that are really in use, not merely reserved.
    pub memory: u64,
    /// The size of the main thread's stack. Only Linux reports it.
    pub stack: u64,
}

/// What one process has used so far.
pub struct Sample {
    /// Its time includes that of the children that it has waited for.
    pub usage: Usage,
    pub own_time: Duration,
}

impl Usage {
    pub fn max(self, other: Self) -> Self {
        Self {
            time: self.time.max(other.time),
            memory: self.memory.max(other.memory),
            stack: self.stack.max(other.stack),
        }
    }

    pub fn mib(self) -> f64 {
        self.memory as f64 / f64::from(1 << 20)
    }
}
