//! One case, and what a solution made of it.

use super::case::Case;
use super::difference::Comparison;
use super::stderr::{Finding, telling_line};
use super::verdict::Verdict;
use crate::judge::run::{Ending, Limits, Run};

#[derive(Clone)]
pub struct Trial {
    pub verdict: Verdict,
    /// It is empty if the solution was right.
    pub why: String,
    pub case: Case,
    /// The run of the plain build.
    pub run: Run,
    pub comparison: Comparison,
    pub finding: Option<Finding>,
    /// Whether the solution has both passed and failed on this case.
    pub is_erratic: bool,
}

/// The verdict that a judge without sanitizers gives, and why.
pub fn verdict_of(run: &Run, comparison: Comparison, limits: Limits) -> (Verdict, String) {
    // A thread of Java's may die of these while the status stays 0.
    let thrown = |error: &str| {
        let mut lines = run.stderr.iter().filter(|line| line.starts_with("Exception in thread "));
        lines.any(|line| line.contains(error))
    };
    let (verdict, what) = match (&run.ending, comparison) {
        (Ending::Finished, Comparison::Same | Comparison::Whitespace) => {
            return (Verdict::Right, String::new());
        }
        (ending, _) if *ending == Ending::OutOfStack || thrown(".StackOverflowError") => {
            let mib = run.usage.memory >> 20;
            let advice = "Look for endless recursion, or a huge local array";
            (Verdict::StackOverflow, format!("ran out of stack, with {mib} MiB in use. {advice}"))
        }
        _ if thrown(".OutOfMemoryError") => {
            (Verdict::TooMuchMemory, "needed more memory than Java's heap has".into())
        }
        (Ending::Finished, Comparison::Differs(spot)) => {
            return (Verdict::WrongAnswer, format!("from {spot}"));
        }
        (Ending::Crashed(status), _) => {
            let cause = telling_line(&run.stderr).map(|line| format!(": {line}"));
            (Verdict::Crash, format!("crashed ({status}){}", cause.unwrap_or_default()))
        }
        (Ending::TimedOut, _) => {
            let limit = limits.time;
            (Verdict::TimeOut, format!("used more than {limit:?} of processor time (--time-limit)"))
        }
        (Ending::Waited, _) => {
            let limit = limits.waiting();
            let what =
                format!("waited for {limit:?}, which is twice the --time-limit and a second");
            (Verdict::TimeOut, what)
        }
        (Ending::OutOfMemory | Ending::OutOfStack, _) => {
            let mib = limits.memory >> 20;
            (Verdict::TooMuchMemory, format!("used more than {mib} MiB of memory (--memory-limit)"))
        }
        (Ending::Flooded, _) => {
            (Verdict::TooMuchOutput, "was stopped for printing far too much".into())
        }
    };
    (verdict, format!("the solution {what}"))
}
