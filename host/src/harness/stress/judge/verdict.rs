//! What is said of one run.

use std::fmt;
use std::time::Duration;

use decifra_core::cube::Walk;

use super::compare::Spot;

pub enum Verdict {
    Right,
    WrongAnswer(Spot),
    /// The solution fails only because it reads the statement in another way than decifra.
    Other(Assumption),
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

#[derive(Clone, Copy)]
pub enum Assumption {
    /// `vm`: a difference of 0 does not print `A`.
    Zero,
    /// `plang`: every space has a `p`.
    Space,
    /// `cube`: the faces are walked in this way.
    Walk(Walk),
}

impl Verdict {
    /// The words for it in a set's table. Two runs failed in the same way if these are the same.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::WrongAnswer(_) => "wrong answer",
            Self::Other(Assumption::Zero) => "other zero",
            Self::Other(Assumption::Space) => "space with no p",
            Self::Other(Assumption::Walk(_)) => "other walk",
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
            Self::Other(Assumption::Zero) => "the answers differ only where PRINT finds a \
                difference of 0. The statement is silent on that, and the A is decifra's \
                assumption, which public solutions share"
                .into(),
            Self::Other(Assumption::Space) => "the solution fails only because a space has no p \
                before it. Each has one in the statement's example, but not in its prose, so \
                decifra takes both"
                .into(),
            Self::Other(Assumption::Walk(walk)) => format!(
                "the answer is right for the other walk. The statement's figures are lost, so the \
                walk is decifra's assumption; to test the rest, pass --walk {walk}"
            ),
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

    /// The verdict without anything that points into the input, which is about to be shrunk.
    pub fn in_brief(&self) -> String {
        match self {
            Self::WrongAnswer(_) => self.name().into(),
            Self::Crash { status, .. } => {
                Self::Crash { status: status.clone(), line: None }.to_string()
            }
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if let Self::WrongAnswer(_) = self { ',' } else { ':' };
        f.write_str(self.name())?;
        self.why().map_or(Ok(()), |why| write!(f, "{mark} {why}"))
    }
}
