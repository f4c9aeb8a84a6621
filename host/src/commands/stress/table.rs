//! The report of a test set: a row for each test and then a total, as text or as JSON.

use std::io::{self, Write};

use os_display::Quotable;
use serde::Serialize;

use super::options::StressOptions;
use crate::judge::compare::Verdict;
use crate::judge::marking::{Score, TestResult};
use crate::judge::report::{Digest, Note};
use crate::system::{Exit, Result, Screen, visible};

#[derive(Serialize)]
struct JsonRow<'a> {
    name: &'a str,
    verdict: String,
    seconds: Option<f64>,
    mib: Option<f64>,
    why: Option<&'a str>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct JsonTotal {
    passed: usize,
    other_reading: usize,
    total: usize,
    verdict: String,
}

/// Shows a row for each test, and returns the notes that are to follow them.
pub fn show_rows(score: &Score, options: &StressOptions) -> Result<Digest> {
    let widths = score.results.iter().map(|result| shown_name(result).chars().count());
    let name_width = widths.max().unwrap_or(0);
    let mut later_notes = Digest::default();
    let mut has_explained_reading = false;
    Screen::Stdout.show(|output| {
        for result in &score.results {
            let mut notes: Vec<_> = result.notes.iter().collect();
            if has_explained_reading {
                notes.retain(|note| !matches!(note, Note::Reading(_)));
            }
            has_explained_reading |= notes.iter().any(|note| matches!(note, Note::Reading(_)));
            if options.json {
                write_json(&json_row(result, &notes), output)?;
                continue;
            }
            let mut reasons: Vec<_> = result.why.iter().cloned().collect();
            for note in notes {
                // These two bear on this test's mark, so they are in its row.
                if matches!(note, Note::Violation(_) | Note::Erratic) {
                    reasons.push(note.to_string());
                } else {
                    later_notes.add(note, &result.name);
                }
            }
            write_row(result, name_width, &reasons, output)?;
        }
        Ok(())
    })?;
    Ok(later_notes)
}

fn json_row<'a>(result: &'a TestResult, notes: &[&Note]) -> JsonRow<'a> {
    JsonRow {
        name: &result.name,
        verdict: result.verdict.to_string(),
        seconds: result.usage.map(|usage| usage.time.as_secs_f64()),
        mib: result.usage.map(|usage| usage.mib()),
        why: result.why.as_deref(),
        notes: notes.iter().map(|note| note.to_string()).collect(),
    }
}

fn write_row(
    result: &TestResult,
    name_width: usize,
    reasons: &[String],
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut row = format!("{:name_width$}  {:15} ", shown_name(result), result.verdict);
    if let Some(usage) = result.usage {
        row += &format!("{:6.2} s {:7.1} MiB  ", usage.time.as_secs_f64(), usage.mib());
    }
    row += &visible(reasons.join("; ").as_bytes());
    writeln!(output, "{}", row.trim_end())
}

/// Shows the `notes` and the total for a set of so many `tests`, and returns the status.
pub fn show_total(
    score: &Score,
    tests: usize,
    notes: &Digest,
    options: &StressOptions,
) -> Result<Exit> {
    Screen::Stdout.show(|output| {
        if options.json {
            let total = JsonTotal {
                passed: score.count(Verdict::Right),
                other_reading: score.other_reading(),
                total: score.total,
                verdict: score.verdict().to_string(),
            };
            return write_json(&total, output);
        }
        for note in notes.lines().chain(advice(score, options)) {
            writeln!(output, "note: {note}")?;
        }
        // The total is the last line, where a script looks for it.
        writeln!(output, "{}", total(score, tests))
    })?;
    Ok(if score.count(Verdict::NotRun) > 0 {
        Exit::Trouble
    } else if score.verdict() == Verdict::Right {
        Exit::Success
    } else {
        Exit::Fault
    })
}

fn advice(score: &Score, options: &StressOptions) -> Option<String> {
    let path = options.set.as_ref()?.join(&score.deciding_test()?.name);
    let replaced = if options.fail_fast { "--set and --fail-fast" } else { "--set" };
    Some(format!(
        "to see a test in full, use --input {} in place of {replaced}",
        path.maybe_quote()
    ))
}

fn total(score: &Score, tests: usize) -> String {
    let mut parts = vec![format!("{} of {} passed", score.count(Verdict::Right), score.total)];
    if let Some(test) = score.deciding_test() {
        let what =
            if test.verdict.is_failure() { "first failure" } else { "no fault; first difference" };
        parts.push(format!("{what}: {} ({})", shown_name(test), test.verdict));
    }
    let counts = [
        (score.other_reading(), "right by another reading"),
        (score.count(Verdict::NotRun), "not run"),
        (tests - score.results.len(), "not tried"),
    ];
    for (count, what) in counts {
        if count > 0 {
            parts.push(format!("{count} {what}"));
        }
    }
    parts.join("; ")
}

/// The total, in JSON, of a solution that does not compile.
pub fn write_unbuilt(total: usize, output: &mut dyn Write) -> io::Result<()> {
    let verdict = Verdict::DoesNotCompile.to_string();
    write_json(&JsonTotal { passed: 0, other_reading: 0, total, verdict }, output)
}

fn shown_name(result: &TestResult) -> String {
    visible(result.name.as_bytes())
}

fn write_json(line: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(line)?)
}
