//! What is said of one run.

use std::time::Duration;

use super::compare::Spot;
use super::reading::Reading;

pub enum Verdict {
    Right,
    WrongAnswer(Spot),
    /// The solution fails only because it reads the statement in another way than decifra.
    Other(Reading),
    Flood,
    Crash {
        status: String,
        /// The line of standard error that says most about it.
        line: Option<String>,
    },
    TimeOut(Duration),
    /// It did nothing for this long.
    Idle(Duration),
    OutOfMemory {
        limit_mib: u64,
    },
    OutOfStack {
        used_mib: u64,
    },
}

impl Verdict {
    /// The name of each, but for `right`.
    pub const FAILURES: [&str; 9] = [
        "wrong answer",
        "time-out",
        "crash",
        "too much memory",
        "stack overflow",
        "too much output",
        "other zero",
        "space with no p",
        "other walk",
    ];

    /// The words for it in a set's table. Two runs failed in the same way if these are the same.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::WrongAnswer(_) => "wrong answer",
            Self::Other(Reading::Zero(_)) => "other zero",
            Self::Other(Reading::Space) => "space with no p",
            Self::Other(Reading::Walk(_)) => "other walk",
            Self::Flood => "too much output",
            Self::Crash { .. } => "crash",
            Self::TimeOut(_) | Self::Idle(_) => "time-out",
            Self::OutOfMemory { .. } => "too much memory",
            Self::OutOfStack { .. } => "stack overflow",
        }
    }

    /// What follows the name, unless the solution was right.
    pub fn why(&self) -> Option<String> {
        Some(match self {
            Self::Right => return None,
            Self::WrongAnswer(spot) => format!("from {spot}"),
            Self::Other(_) => "the answer is right by another reading of the statement".into(),
            Self::Flood => "the solution was stopped for printing far too much".into(),
            Self::Crash { status, line: None } => format!("the solution crashed ({status})"),
            Self::Crash { status, line: Some(line) } => {
                format!("the solution crashed ({status}): {line}")
            }
            Self::TimeOut(limit) => {
                format!("the solution used more than {limit:?} of processor time (--time-limit)")
            }
            Self::Idle(limit) => format!(
                "the solution waited for {limit:?}, which is twice the --time-limit and a second"
            ),
            Self::OutOfMemory { limit_mib } => {
                format!("the solution used more than {limit_mib} MiB of memory (--memory-limit)")
            }
            Self::OutOfStack { used_mib } => format!(
                "the solution ran out of stack, with {used_mib} MiB in use. Look for endless \
                recursion, or a huge local array"
            ),
        })
    }
}
