//! The report of an input on which a solution is not simply right.

use std::io::{self, Write};

use super::excerpt::{View, both_ends, excerpt};
use super::notes::{Note, notes};
use crate::judge::compare::{Cause, Comparison, Judge, Spot, Trial, Verdict};
use crate::judge::shrink::Counterexample;

/// Standard error gets what is left of a screen of this many lines.
const SCREEN: usize = 24;
/// The most lines that a report of `stress` has before its counterexample.
const HEADING: usize = 3;

/// It has nothing that points into the input, which may be about to be shrunk.
pub fn write_verdict(headline: &str, verdict: Verdict, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{headline}\nVerdict: {verdict}")
}

pub fn write_counterexample(
    found: &Counterexample,
    judge: &Judge,
    is_coloured: bool,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Trial { case, run, comparison, finding, .. } = &found.trial;
    let mut view = match *comparison {
        Comparison::Differs(spot) => View::around(spot).coloured_if(is_coloured),
        Comparison::Same | Comparison::Whitespace => View::around(Spot::default()),
    };
    view.shows_cr = judge.problem.is_exact;
    let mut text = Vec::new();
    for sentence in &found.history {
        writeln!(text, "{sentence}")?;
    }
    excerpt("input", case.input.reader()?, View::start(), &mut text)?;
    excerpt("expected output", case.answer.reader()?, view, &mut text)?;
    excerpt("solution's output", run.stdout.reader()?, view, &mut text)?;
    output.write_all(&text)?;

    let lines = text.iter().filter(|&&byte| byte == b'\n').count();
    let room = SCREEN.saturating_sub(HEADING + lines + remarks(found, judge).len());
    if let Some(finding) = finding {
        let mut lines = vec![finding.what.clone()];
        lines.extend_from_slice(&finding.calls);
        both_ends("sanitizer's finding", &lines, room, output)?;
    } else if !run.stderr.is_empty() {
        both_ends("solution's standard error", &run.stderr, room, output)?;
    }
    Ok(())
}

/// The lines that end the report: the cause of the verdict, and the notes. A sanitizer's finding
/// has been shown with the counterexample, so it is not repeated.
pub fn remarks(found: &Counterexample, judge: &Judge) -> Vec<String> {
    let Counterexample { trial, original, .. } = found;
    let mut remarks = Vec::new();
    match &trial.cause {
        Some(Cause::Sanitizer(_)) => {
            remarks.push("the sanitizer's finding counts as a crash".into());
        }
        Some(cause) => remarks.push(cause.to_string()),
        None => {}
    }
    for note in notes(trial, judge) {
        let is_told = match note {
            Note::Finding(_) => false,
            // Shrinking may have taken away all else that was wrong.
            Note::Only(_) => notes(original, judge).iter().any(|first| first.is_like(&note)),
            _ => true,
        };
        if is_told {
            remarks.push(format!("note: {note}"));
        }
    }
    remarks
}
