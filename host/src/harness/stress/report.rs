//! Shows what `stress` found.

use std::io::{self, Write};

use decifra_core::cube::Walk;

use super::compare::{Comparison, line_and_column};
use super::excerpt::{LINES, Window, excerpt};
use super::judge::{Judge, Trial, Verdict};
use super::solution::Ending;
use super::usage::Usage;
use crate::format::Format;

const MIB: f64 = (1 << 20) as f64;

/// The extremes of the runs that passed. Each string names the input of one.
#[derive(Default)]
pub struct Statistics {
    most: Usage,
    slowest: String,
    largest: String,
    differed_in_whitespace: Option<String>,
    note: Option<String>,
}

impl Statistics {
    pub fn add(&mut self, trial: &Trial, source: String) {
        let usage = trial.run.usage;
        if usage.time >= self.most.time {
            self.slowest.clone_from(&source);
        }
        if usage.memory >= self.most.memory {
            self.largest.clone_from(&source);
        }
        if trial.comparison == Comparison::Whitespace {
            self.differed_in_whitespace.get_or_insert(source);
        }
        self.most = self.most.max(usage);
    }

    pub fn note(&mut self, note: String) {
        self.note = Some(note);
    }

    pub fn write(&self, format: Format, runs: u32, output: &mut dyn Write) -> io::Result<()> {
        let (seconds, mib) = (self.most.time.as_secs_f64(), self.most.memory as f64 / MIB);
        writeln!(output, "no fault found in {runs} run{}", if runs == 1 { "" } else { "s" })?;
        writeln!(output, "most processor time: {seconds:.2} s, on {}", self.slowest)?;
        writeln!(output, "most memory: {mib:.1} MiB, on {}", self.largest)?;
        if let Some(source) = &self.differed_in_whitespace {
            let which = if format == Format::Cube { "" } else { " at the ends" };
            writeln!(
                output,
                "note: the answer matched only because whitespace{which} was ignored, which not every judge does; first on {source}"
            )?;
        }
        self.note.iter().try_for_each(|note| writeln!(output, "note: {note}"))
    }
}

/// A failure, and how its input came about.
pub struct Finding {
    pub trial: Trial,
    pub recurs: bool,
    pub origin: String,
}

impl Finding {
    pub fn write(&self, input: &[u8], output: &mut dyn Write) -> io::Result<()> {
        let Trial { expected, run, comparison, .. } = &self.trial;
        let (ours, theirs) = match *comparison {
            Comparison::Differs { expected, printed } => (expected, printed),
            Comparison::Same | Comparison::Whitespace => (0, 0),
        };
        let around = |text, offset| Window::around(line_and_column(text, offset));
        writeln!(output, "{}", self.origin)?;
        excerpt("input", input, Window::START, output)?;
        excerpt("expected output", expected, around(expected, ours), output)?;
        excerpt("solution's output", &run.stdout, around(&run.stdout, theirs), output)?;
        if !run.stderr.is_empty() {
            let lines = run.stderr.trim_ascii_end().rsplit(|&byte| byte == b'\n');
            let length: usize = lines.take(LINES).map(|line| line.len() + 1).sum();
            let start = run.stderr.trim_ascii_end().len().saturating_sub(length - 1);
            let whole_lines = Window { width: run.stderr.len(), ..Window::START };
            excerpt(
                "the end of the solution's standard error",
                &run.stderr[start..],
                whole_lines,
                output,
            )?;
        }
        Ok(())
    }

    /// The verdict, in one line.
    pub fn summary(&self, judge: &Judge) -> String {
        let Trial { verdict, run, .. } = &self.trial;
        let mut summary = self.cause(judge);
        if run.stdout.is_empty() && matches!(verdict, Verdict::WrongAnswer | Verdict::Crash) {
            summary +=
                ". It printed nothing: does it read or write a file of its own, as with freopen?";
        }
        if !self.recurs {
            summary += " (This did not recur when the same input was run again. Look for a variable \
                that is not initialised, or an index out of bounds.)";
        }
        summary
    }

    fn cause(&self, judge: &Judge) -> String {
        let Trial { verdict, expected, run, comparison, .. } = &self.trial;
        let Usage { time, memory } = judge.solution.limits;
        match (verdict, run.ending, *comparison) {
            (Verdict::Crash, Ending::Exited(status), _) => {
                format!("the solution crashed ({status})")
            }
            (_, Ending::TimedOut, _) => {
                format!(
                    "time-out: the solution used more than {time:?} of processor time (--time-limit)"
                )
            }
            (_, Ending::Waited, _) => format!(
                "time-out: the solution waited for {:?}, which is twice the --time-limit and a second",
                judge.solution.waiting_limit()
            ),
            (_, Ending::OutOfMemory, _) => {
                format!(
                    "the solution used more than {} MiB of memory (--memory-limit)",
                    memory >> 20
                )
            }
            (Verdict::OtherZero, ..) => {
                "the answers differ only where PRINT finds a difference of 0. The statement is \
                silent on that, and the A is decifra's assumption, which public solutions share"
                    .into()
            }
            (Verdict::OtherWalk, ..) => format!(
                "the answer is right for the other walk. The statement's figures are lost, so the walk is \
                 decifra's assumption; to test the rest, pass --walk {}",
                if judge.walk == Walk::Zigzag { "parallel" } else { "zigzag" }
            ),
            (Verdict::WrongAnswer, _, Comparison::Differs { expected: offset, .. }) => {
                let (line, column) = line_and_column(expected, offset);
                format!("wrong answer, from line {}, column {}", line + 1, column + 1)
            }
            _ => "wrong answer: the solution was stopped for printing far too much".into(),
        }
    }
}
