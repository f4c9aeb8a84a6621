//! The report of a test set: a row for each test and then a total, as text or as JSON.

use std::io::{self, Write};
use std::mem;

use os_display::Quotable;
use serde::Serialize;

use super::options::StressOptions;
use crate::judge::compare::{Judge, Trial, Verdict};
use crate::judge::inputs::test_set::Test;
use crate::judge::report::{Digest, Note, Score, notes};
use crate::system::{Exit, Result, Screen, say, visible};

#[derive(Default, Serialize)]
struct Row<'a> {
    name: &'a str,
    verdict: String,
    seconds: Option<f64>,
    mib: Option<f64>,
    why: Option<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Total {
    passed: usize,
    other_reading: usize,
    total: usize,
    verdict: String,
}

pub struct Table<'a> {
    options: &'a StressOptions,
    tests: &'a [Test],
    width: usize,
    score: Score,
    notes: Digest,
    has_explained_reading: bool,
}

impl<'a> Table<'a> {
    pub fn new(tests: &'a [Test], options: &'a StressOptions) -> Self {
        let width = tests.iter().map(|test| shown_name(test).chars().count()).max().unwrap_or(0);
        let (score, notes, has_explained_reading) = Default::default();
        Self { options, tests, width, score, notes, has_explained_reading }
    }

    pub fn add(&mut self, test: &Test, trial: &Trial, judge: &Judge) -> Result<()> {
        let verdict = trial.verdict;
        self.score.0.push(verdict);
        let mut notes = notes(trial, judge);
        notes.retain(|note| {
            !matches!(note, Note::Reading(_))
                || !mem::replace(&mut self.has_explained_reading, true)
        });
        let seconds = trial.run.usage.time.as_secs_f64();
        let mib = trial.run.usage.mib();
        let row = Row {
            name: &test.entry.name,
            verdict: verdict.to_string(),
            seconds: Some(seconds),
            mib: Some(mib),
            why: (verdict != Verdict::Right).then(|| trial.why.clone()),
            notes: notes.iter().map(Note::to_string).collect(),
        };
        // These two bear on this test's mark, so they are in its row. The rest follow the table.
        let (own, others): (Vec<_>, _) =
            notes.into_iter().partition(|note| matches!(note, Note::Breach(_) | Note::Erratic));
        self.notes.add(others, &shown_name(test));
        let reasons: Vec<_> =
            row.why.iter().cloned().chain(own.iter().map(Note::to_string)).collect();
        let columns = format!("{verdict:15} {seconds:6.2} s {mib:7.1} MiB  {}", reasons.join("; "));
        self.show_row(test, &row, columns.trim_end())
    }

    pub fn add_faulty(&mut self, test: &Test, why: String) -> Result<()> {
        say(&why);
        self.score.0.push(Verdict::NotRun);
        let verdict = Verdict::NotRun.to_string();
        let row = Row { name: &test.entry.name, verdict, why: Some(why), ..Row::default() };
        self.show_row(test, &row, &row.verdict)
    }

    fn show_row(&self, test: &Test, row: &Row<'_>, columns: &str) -> Result<()> {
        Screen::Stdout.show(|output| match self.options.json {
            true => write_json(row, output),
            false => writeln!(output, "{:1$}  {columns}", shown_name(test), self.width),
        })
    }

    /// Shows the total, and returns the status.
    pub fn finish(self) -> Result<Exit> {
        let total = Total {
            passed: self.score.count(Verdict::Right),
            other_reading: self.score.other_reading(),
            total: self.tests.len(),
            verdict: self.score.verdict().to_string(),
        };
        Screen::Stdout.show(|output| match self.options.json {
            true => write_json(&total, output),
            false => self.write_ending(&total, output),
        })?;
        Ok(match self.score.verdict() {
            _ if self.score.count(Verdict::NotRun) > 0 => Exit::Trouble,
            Verdict::Right => Exit::Success,
            _ => Exit::Fault,
        })
    }

    /// The total is the last line, where a script looks for it.
    fn write_ending(&self, total: &Total, output: &mut dyn Write) -> io::Result<()> {
        let Total { passed, other_reading, total, verdict } = total;
        self.notes.lines().try_for_each(|note| writeln!(output, "note: {note}"))?;
        let mut parts = vec![format!("{passed} of {total} passed")];
        if let Some(test) = self.score.deciding_test().map(|index| &self.tests[index]) {
            let path = test.entry.path.maybe_quote();
            let replaced = if self.options.fail_fast { "--set and --fail-fast" } else { "--set" };
            let advice = format!("use --input {path} in place of {replaced}");
            writeln!(output, "note: to see a test in full, {advice}")?;
            parts.push(format!("first failure: {} ({verdict})", shown_name(test)));
        }
        for (count, what) in [
            (*other_reading, "right by another reading"),
            (self.score.count(Verdict::NotRun), "not run"),
            (total - self.score.0.len(), "not tried"),
        ] {
            parts.extend((count > 0).then(|| format!("{count} {what}")));
        }
        writeln!(output, "{}", parts.join("; "))
    }
}

/// The total, in JSON, of a solution that does not compile.
pub fn write_unbuilt(total: usize, output: &mut dyn Write) -> io::Result<()> {
    let verdict = Verdict::DoesNotCompile.to_string();
    write_json(&Total { passed: 0, other_reading: 0, total, verdict }, output)
}

fn shown_name(test: &Test) -> String {
    visible(test.entry.name.as_bytes())
}

fn write_json(line: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(line)?)
}
