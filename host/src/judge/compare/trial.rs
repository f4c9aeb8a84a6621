//! One case, and what a solution made of it.

use std::fmt;
use std::io::{self, BufRead};
use std::time::Duration;

use decifra_core::Format;

use super::case::{Case, Problem};
use super::difference::{Comparison, Spot};
use super::reading::{Reading, other_walk};
use super::stderr::{Finding, telling_line};
use super::verdict::Verdict;
use crate::judge::run::{Ending, Limits, Run};
use crate::system::{Result, Text, scratch};

#[derive(Clone)]
pub struct Trial {
    /// There is none if the solution was right.
    pub cause: Option<Cause>,
    pub case: Case,
    /// The run of the plain build.
    pub run: Run,
    pub comparison: Comparison,
    pub finding: Option<Finding>,
    /// Whether the solution has both passed and failed on this case.
    pub is_erratic: bool,
}

impl Trial {
    pub fn verdict(&self) -> Verdict {
        self.cause.as_ref().map_or(Verdict::Right, Cause::verdict)
    }

    /// The other readings under which this trial might have been right.
    pub fn readings_worth_trying(&self, problem: Problem) -> Result<Vec<Reading>> {
        if !self.verdict().is_failure() || self.is_erratic {
            return Ok(Vec::new());
        }
        let difference = match self.cause {
            Some(Cause::Differs(spot)) => Some(spot),
            _ => None,
        };
        let mut readings = Vec::new();
        match problem.format {
            Format::Vm => {
                // Decoding a large input again is slow, and these can only explain a missing `A`.
                if let Some(spot) = difference
                    && byte_at(spot, &self.case.answer).map_err(scratch::failure)? == Some(b'A')
                {
                    readings.extend([Reading::Zero(" "), Reading::Zero("")]);
                }
            }
            // A solution that is out of step with the pairs may also crash, or never end.
            Format::Plang => readings.push(Reading::Space),
            Format::Cube => {
                if difference.is_some() && problem.allows_other_walk {
                    readings.push(Reading::Walk(other_walk(problem.walk)));
                }
            }
        }
        Ok(readings)
    }
}

fn byte_at(spot: Spot, text: &Text) -> io::Result<Option<u8>> {
    let line = text.reader()?.split(b'\n').nth(spot.line).transpose()?;
    Ok(line.and_then(|line| line.get(spot.column).copied()))
}

/// Why a run is not simply right.
#[derive(Clone)]
pub enum Cause {
    Differs(Spot),
    Crashed { status: String, last_words: Option<String> },
    Sanitizer(Finding),
    TimedOut { limit: Duration },
    Waited { limit: Duration },
    OutOfMemory { limit_mib: u64 },
    OutOfJavaHeap,
    OutOfStack { used_mib: u64 },
    Flooded,
    OtherReading(Reading),
}

impl Cause {
    /// What a judge without sanitizers holds against a run, if anything.
    pub fn of(run: &Run, comparison: Comparison, limits: Limits) -> Option<Self> {
        let difference = match comparison {
            Comparison::Same | Comparison::Whitespace => None,
            Comparison::Differs(spot) => Some(Self::Differs(spot)),
        };
        if run.ending == Ending::Finished && difference.is_none() {
            return None;
        }
        // A thread of Java's may die of these two while the status stays 0.
        let has_thrown = |error: &str| {
            let mut lines = run.stderr.iter();
            lines.any(|line| line.starts_with("Exception in thread ") && line.contains(error))
        };
        let out_of_stack = Self::OutOfStack { used_mib: run.usage.memory >> 20 };
        if has_thrown(".StackOverflowError") {
            return Some(out_of_stack);
        }
        if has_thrown(".OutOfMemoryError") {
            return Some(Self::OutOfJavaHeap);
        }
        Some(match &run.ending {
            Ending::Finished => return difference,
            Ending::Crashed(status) => {
                Self::Crashed { status: status.clone(), last_words: telling_line(&run.stderr) }
            }
            Ending::TimedOut => Self::TimedOut { limit: limits.time },
            Ending::Waited => Self::Waited { limit: limits.waiting() },
            Ending::OutOfMemory => Self::OutOfMemory { limit_mib: limits.memory >> 20 },
            Ending::OutOfStack => out_of_stack,
            Ending::Flooded => Self::Flooded,
        })
    }

    fn verdict(&self) -> Verdict {
        match self {
            Self::Differs(_) => Verdict::WrongAnswer,
            Self::Crashed { .. } | Self::Sanitizer(_) => Verdict::Crash,
            Self::TimedOut { .. } | Self::Waited { .. } => Verdict::TimeOut,
            Self::OutOfMemory { .. } | Self::OutOfJavaHeap => Verdict::TooMuchMemory,
            Self::OutOfStack { .. } => Verdict::StackOverflow,
            Self::Flooded => Verdict::TooMuchOutput,
            Self::OtherReading(reading) => reading.verdict(),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs(spot) => write!(f, "the output first differs at {spot}"),
            Self::Crashed { status, last_words: None } => {
                write!(f, "the solution crashed ({status})")
            }
            Self::Crashed { status, last_words: Some(words) } => {
                write!(f, "the solution crashed ({status}): {words}")
            }
            Self::Sanitizer(finding) => write!(f, "a sanitizer found: {finding}"),
            Self::TimedOut { limit } => {
                write!(f, "the solution used more than {limit:?} of processor time (--time-limit)")
            }
            Self::Waited { limit } => write!(
                f,
                "the solution waited for {limit:?}, which is twice the --time-limit and a second"
            ),
            Self::OutOfMemory { limit_mib } => {
                write!(f, "the solution used more than {limit_mib} MiB of memory (--memory-limit)")
            }
            Self::OutOfJavaHeap => {
                write!(f, "the solution needed more memory than Java's heap has")
            }
            Self::OutOfStack { used_mib } => write!(
                f,
                "the solution ran out of stack, with {used_mib} MiB in use. Look for endless \
                recursion, or a huge local array"
            ),
            Self::Flooded => write!(f, "the solution was stopped for printing far too much"),
            Self::OtherReading(_) => {
                write!(f, "the answer is right by another reading of the statement")
            }
        }
    }
}
