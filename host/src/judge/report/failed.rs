//! The report of a failure.

use std::io::{self, Write};

use super::excerpt::{View, both_ends, excerpt};
use super::notes::notes;
use crate::judge::compare::{Comparison, Judge, Spot, Trial, Verdict};
use crate::judge::shrink::Counterexample;

/// Standard error gets what is left of a screen of this many lines.
const SCREEN: usize = 24;
/// What a report has before its counterexample: the verdict's two lines, and maybe a score.
const HEADING: usize = 3;

/// It has nothing that points into the input, which may be about to be shrunk.
pub fn write_verdict(headline: &str, verdict: Verdict, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{headline}\nVerdict: {verdict}")
}

pub fn write_counterexample(
    Counterexample { trial, history }: &Counterexample,
    judge: &Judge,
    is_coloured: bool,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Trial { case, run, comparison, finding, .. } = trial;
    let view = match *comparison {
        Comparison::Differs(spot) => View::around(spot, is_coloured, judge.problem.is_exact),
        _ => View::around(Spot::default(), false, judge.problem.is_exact),
    };
    let mut text = Vec::new();
    history.iter().try_for_each(|sentence| writeln!(text, "{sentence}"))?;
    excerpt("input", case.input.reader()?, View::start(), &mut text)?;
    excerpt("expected output", case.answer.reader()?, view, &mut text)?;
    excerpt("solution's output", run.stdout.reader()?, view, &mut text)?;
    output.write_all(&text)?;
    let lines = text.iter().filter(|&&byte| byte == b'\n').count();
    let room = SCREEN.saturating_sub(HEADING + lines + remarks(trial, judge).count());
    match finding {
        Some(finding) => {
            let lines = [std::slice::from_ref(&finding.what), &finding.calls].concat();
            both_ends("sanitizer's finding", &lines, room, output)
        }
        None if run.stderr.is_empty() => Ok(()),
        None => both_ends("solution's standard error", &run.stderr, room, output),
    }
}

/// The lines that end the report: why the trial failed, and its notes.
pub fn remarks(trial: &Trial, judge: &Judge) -> impl Iterator<Item = String> {
    let subject = if trial.verdict == Verdict::WrongAnswer { "the output differs " } else { "" };
    let notes = notes(trial, judge).into_iter().map(|note| format!("note: {note}"));
    [format!("{subject}{}", trial.why)].into_iter().chain(notes)
}
