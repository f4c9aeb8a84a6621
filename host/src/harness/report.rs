//! Shows what `stress` found.

use std::io::{self, Write};

use decifra_core::cube::Walk;

use super::solution::Ending;
use super::verdict::{Finding, Judge, Verdict, first_difference};

/// How much of a text is shown. `--save` keeps all of the input.
const LINES: usize = 20;
const COLUMNS: usize = 2000;

pub fn report(finding: &Finding, origin: &str, output: &mut impl Write) -> io::Result<()> {
    let Finding { input, expected, run, .. } = finding;
    // A long answer is shown from a little before the first wrong line.
    let skipped = first_difference(expected, &run.stdout).unwrap_or(0).saturating_sub(LINES / 2);
    writeln!(output, "{origin}")?;
    section("input", input, 0, output)?;
    section("expected output", expected, skipped, output)?;
    section("solution's output", &run.stdout, skipped, output)?;
    if !run.stderr.is_empty() {
        section("solution's standard error", &run.stderr, 0, output)?;
    }
    Ok(())
}

fn section(title: &str, text: &[u8], skipped: usize, output: &mut impl Write) -> io::Result<()> {
    let text = String::from_utf8_lossy(text);
    match skipped {
        _ if text.is_empty() => writeln!(output, "\n{title}: none")?,
        0 => writeln!(output, "\n{title}:")?,
        _ => writeln!(output, "\n{title}, from line {}:", skipped + 1)?,
    }
    let mut lines = text.lines().skip(skipped);
    for line in lines.by_ref().take(LINES) {
        for character in line.chars().take(COLUMNS) {
            // Or a solution's stray bytes would drive the terminal.
            if character.is_control() {
                write!(output, "{}", character.escape_default())
            } else {
                write!(output, "{character}")
            }?;
        }
        match line.chars().count().saturating_sub(COLUMNS) {
            0 => writeln!(output)?,
            more => writeln!(output, "... ({more} more characters)")?,
        }
    }
    match lines.count() {
        0 => Ok(()),
        more => writeln!(output, "... ({more} more lines)"),
    }
}

pub fn summary(Finding { verdict, expected, run, .. }: &Finding, judge: &Judge) -> String {
    match (verdict, run.ending) {
        (Verdict::Crash, Ending::Exited(status)) => format!("the solution crashed ({status})"),
        (Verdict::TimeOut, _) => {
            format!("time-out: the solution did not end within {:?}", judge.solution.time_limit)
        }
        (Verdict::Flood, _) => {
            "wrong answer: the solution was stopped for printing far too much".into()
        }
        (Verdict::OtherZero, _) => {
            "the answers differ only where PRINT finds a difference of 0. The statement is \
            silent on that, and the A is decifra's assumption, which public solutions share"
                .into()
        }
        (Verdict::OtherWalk, _) => format!(
            "the answer is right for the other walk. The statement's figures are lost, so the walk is \
             decifra's assumption; to test the rest, pass --walk {}",
            if judge.walk == Walk::Zigzag { "parallel" } else { "zigzag" }
        ),
        _ => format!(
            "wrong answer, from line {}",
            first_difference(expected, &run.stdout).unwrap_or(1)
        ),
    }
}
