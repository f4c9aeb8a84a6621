//! The report of a test set: a row for each test and then a total, as text or as JSON.

use std::io::{self, Write};
use std::mem;

use os_display::Quotable;
use serde::Serialize;

use super::options::StressOptions;
use crate::judge::compare::{Judge, Trial};
use crate::judge::inputs::test_set::Test;
use crate::judge::report::notes::{Digest, Note, notes};
use crate::judge::report::score::{NOT_RUN, Score};
use crate::system::failure::{Exit, Failure};
use crate::system::screen::Screen;
use crate::system::visible::visible;

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    verdict: &'a str,
    seconds: Option<f64>,
    mib: Option<f64>,
    why: Option<String>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Total<'a> {
    passed: usize,
    other_reading: usize,
    total: usize,
    verdict: &'a str,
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
        Self {
            options,
            tests,
            width,
            score: Score::default(),
            notes: Digest::default(),
            has_explained_reading: false,
        }
    }

    pub fn add(&mut self, test: &Test, trial: &Trial, judge: &Judge) -> Result<(), Failure> {
        self.score.add(Some(trial));
        let verdict = trial.verdict.name();
        let mut notes = notes(trial, judge);
        notes.retain(|note| {
            !matches!(note, Note::Reading(_))
                || !mem::replace(&mut self.has_explained_reading, true)
        });
        let seconds = trial.run.usage.time.as_secs_f64();
        let mib = trial.run.usage.mib();
        let row = Row {
            name: &test.entry.name,
            verdict,
            seconds: Some(seconds),
            mib: Some(mib),
            why: trial.verdict.why(),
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

    pub fn add_faulty(&mut self, test: &Test, why: String) -> Result<(), Failure> {
        self.score.add(None);
        let why = Some(why);
        let row = Row {
            name: &test.entry.name,
            verdict: NOT_RUN,
            seconds: None,
            mib: None,
            why,
            notes: vec![],
        };
        self.show_row(test, &row, NOT_RUN)
    }

    fn show_row(&self, test: &Test, row: &Row<'_>, columns: &str) -> Result<(), Failure> {
        Screen::Stdout.show(|output| match self.options.json {
            true => write_json(row, output),
            false => writeln!(output, "{:1$}  {columns}", shown_name(test), self.width),
        })
    }

    /// Shows the total, and returns the status.
    pub fn finish(self) -> Result<Exit, Failure> {
        let total = Total {
            passed: self.score.passed(),
            other_reading: self.score.other_reading().map_or(0, |(count, _)| count),
            total: self.tests.len(),
            verdict: self.score.verdict(),
        };
        Screen::Stdout.show(|output| match self.options.json {
            true => write_json(&total, output),
            false => self.write_ending(&total, output),
        })?;
        Ok(self.score.exit())
    }

    /// The total is the last line, where a script looks for it.
    fn write_ending(
        &self,
        &Total { passed, total, verdict, .. }: &Total<'_>,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        self.notes.write(output)?;
        let mut parts = vec![format!("{passed} of {total} passed")];
        if let Some(test) = self.score.first_failure().map(|index| &self.tests[index]) {
            let path = test.entry.path.maybe_quote();
            let replaced = if self.options.fail_fast { "--set and --fail-fast" } else { "--set" };
            writeln!(
                output,
                "note: to see a test in full, use --input {path} in place of {replaced}"
            )?;
            parts.push(format!("first failure: {} ({verdict})", shown_name(test)));
        }
        parts.extend(
            self.score
                .other_reading()
                .map(|(count, _)| format!("{count} right by another reading")),
        );
        for (count, what) in
            [(self.score.count(NOT_RUN), NOT_RUN), (total - self.score.tried(), "not tried")]
        {
            parts.extend((count > 0).then(|| format!("{count} {what}")));
        }
        writeln!(output, "{}", parts.join("; "))
    }
}

fn shown_name(test: &Test) -> String {
    visible(test.entry.name.as_bytes())
}

fn write_json(line: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(line)?)
}
