//! The report of a failure.

use std::io::{self, Write};

use super::excerpt::{View, both_ends, excerpt};
use super::notes::notes;
use crate::judge::compare::{Comparison, Judge, Spot, Trial, Verdict};
use crate::judge::shrink::Finding;
use crate::system::scratch::reader;

/// It has nothing that points into the input, which may be about to be shrunk.
pub fn write_verdict(headline: &str, verdict: &str, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{headline}\nVerdict: {verdict}")
}

pub fn write_finding(
    finding: &Finding,
    judge: &Judge,
    is_coloured: bool,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Finding { trial: Trial { case, run, comparison, .. }, history } = finding;
    let view = match *comparison {
        Comparison::Differs(spot) => View::around(spot, is_coloured, judge.problem.is_exact),
        Comparison::Same | Comparison::Whitespace => {
            View::around(Spot::default(), false, judge.problem.is_exact)
        }
    };
    history.iter().try_for_each(|sentence| writeln!(output, "{sentence}"))?;
    excerpt("input", reader(&case.input)?, View::start(), output)?;
    excerpt("expected output", reader(&case.answer)?, view, output)?;
    excerpt("solution's output", reader(&run.stdout)?, view, output)?;
    if !run.stderr.is_empty() {
        both_ends("solution's standard error", &run.stderr, output)?;
    }
    Ok(())
}

/// The lines that end the report: why the trial failed, and its notes.
pub fn remarks(trial: &Trial, judge: &Judge) -> impl Iterator<Item = String> {
    let why = match &trial.verdict {
        Verdict::WrongAnswer(spot) => Some(format!("the output differs from {spot}")),
        verdict => verdict.why(),
    };
    why.into_iter().chain(notes(trial, judge).into_iter().map(|note| format!("note: {note}")))
}
