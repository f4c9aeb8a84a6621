//! The report of a failure.

use std::io::{self, Write};
use std::path::Path;

use super::compare::{Comparison, Spot};
use super::excerpt::{View, both_ends, excerpt};
use super::judge::{Judge, Trial, Verdict};
use super::meter::Usage;
use super::scratch::reader;
use super::watch::Ending;

pub struct Finding {
    pub trial: Trial,
    pub recurs: bool,
    /// How its input came about, a sentence at a time.
    pub history: Vec<String>,
}

impl Finding {
    pub fn write(
        &self,
        judge: &Judge,
        is_coloured: bool,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let Trial { case, run, comparison, .. } = &self.trial;
        let around = |spot, is_coloured| View::around(spot, is_coloured, judge.is_exact);
        let [ours, theirs] = match *comparison {
            Comparison::Differs { expected, printed } => {
                [expected, printed].map(|spot| around(spot, is_coloured))
            }
            Comparison::Same | Comparison::Whitespace => [around(Spot::default(), false); 2],
        };
        self.history.iter().try_for_each(|sentence| writeln!(output, "{sentence}"))?;
        excerpt("input", reader(&case.input)?, View::start(), output)?;
        excerpt("expected output", reader(&case.answer)?, ours, output)?;
        excerpt("solution's output", reader(&run.stdout)?, theirs, output)?;
        if !run.stderr.is_empty() {
            both_ends("solution's standard error", &run.stderr, output)?;
        }
        Ok(())
    }

    /// The verdict, in one line, with any advice.
    pub fn summary(&self, judge: &Judge) -> String {
        let Trial { verdict, run, .. } = &self.trial;
        let mut summary = self.cause(judge);
        if *verdict == Verdict::WrongAnswer && !judge.has_printed.get() && run.stderr.is_empty() {
            summary +=
                ". It printed nothing: does it read or write a file of its own, as with freopen?";
        }
        let mut words = judge.solution.setup.command.iter().map(Path::new);
        if *verdict == Verdict::OutOfMemory
            && words.any(|word| word.file_stem() == Some("java".as_ref()))
        {
            summary += ". Java lets its heap grow far before it collects garbage, so limit it as \
                judges do, with -Xmx";
        }
        if !self.recurs {
            summary += " (This did not recur when the same input was run again. Look for a variable \
                that is not initialised, or an index out of bounds.)";
        }
        summary
    }

    pub fn cause(&self, judge: &Judge) -> String {
        let Trial { verdict, run, comparison, .. } = &self.trial;
        let Usage { time, memory } = judge.solution.setup.limits;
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
                judge.solution.setup.waiting_limit()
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
                judge.other_walk()
            ),
            (
                Verdict::WrongAnswer,
                _,
                Comparison::Differs { expected: Spot { line, column }, .. },
            ) => {
                format!("wrong answer, from line {}, column {}", line + 1, column + 1)
            }
            _ => "wrong answer: the solution was stopped for printing far too much".into(),
        }
    }
}
