//! The report of a search that found a failure.

use std::io::{self, Write};

use super::excerpt::{View, both_ends, excerpt};
use super::notes::notes;
use crate::failure::{Failure, say};
use crate::harness::stress::judge::{Comparison, Judge, Spot, Trial};
use crate::harness::stress::scratch::reader;
use crate::harness::stress::screen::Screen;
use crate::harness::stress::shrink::Finding;

/// The verdict and its notes go to standard error, so they are said even if the rest cannot be.
pub fn show_finding(finding: &Finding, judge: &Judge, screen: Screen) -> Result<(), Failure> {
    let Finding { trial, history } = finding;
    let view = match trial.comparison {
        Comparison::Differs(spot) => View::around(spot, screen.is_coloured(), judge.is_exact),
        Comparison::Same | Comparison::Whitespace => {
            View::around(Spot::default(), false, judge.is_exact)
        }
    };
    let shown = screen.show(|output| {
        history.iter().try_for_each(|sentence| writeln!(output, "{sentence}"))?;
        write_texts(trial, view, output)
    });
    say(&trial.verdict);
    for note in notes(trial, judge) {
        say(format_args!("note: {note}"));
    }
    shown
}

fn write_texts(
    Trial { case, run, .. }: &Trial,
    view: View,
    output: &mut dyn Write,
) -> io::Result<()> {
    excerpt("input", reader(&case.input)?, View::start(), output)?;
    excerpt("expected output", reader(&case.answer)?, view, output)?;
    excerpt("solution's output", reader(&run.stdout)?, view, output)?;
    if !run.stderr.is_empty() {
        both_ends("solution's standard error", &run.stderr, output)?;
    }
    Ok(())
}
