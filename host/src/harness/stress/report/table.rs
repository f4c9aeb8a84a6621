//! The report of a test set: a row for each test and then a total, as text or as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::notes::{Digest, Note, notes};
use crate::failure::{Exit, Failure};
use crate::harness::stress::judge::{Judge, Trial, Verdict};
use crate::harness::stress::options::StressOptions;
use crate::harness::stress::screen::Screen;
use crate::harness::test_set::Test;
use crate::visible::visible;

/// The verdict of a test that is itself faulty, or cannot be loaded.
const NOT_RUN: &str = "not run";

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
    total: usize,
    verdict: &'a str,
}

pub struct Table<'a> {
    options: &'a StressOptions,
    total: usize,
    width: usize,
    rows: usize,
    passed: usize,
    not_run: usize,
    first_failure: Option<(&'a Test, &'static str)>,
    notes: Digest,
}

impl<'a> Table<'a> {
    pub fn new(tests: &[Test], options: &'a StressOptions) -> Self {
        let widths = tests.iter().map(|test| shown_name(test).chars().count());
        Self {
            options,
            total: tests.len(),
            width: widths.max().unwrap_or(0),
            rows: 0,
            passed: 0,
            not_run: 0,
            first_failure: None,
            notes: Digest::default(),
        }
    }

    pub fn add(&mut self, test: &'a Test, trial: &Trial, judge: &Judge) -> Result<(), Failure> {
        let verdict = trial.verdict.name();
        if trial.has_passed() {
            self.passed += 1;
        } else {
            self.first_failure.get_or_insert((test, verdict));
        }
        let notes = notes(trial, judge);
        let seconds = trial.run.usage.time.as_secs_f64();
        let mib = trial.run.usage.mib();
        let row = Row {
            name: &test.name,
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

    pub fn add_faulty(&mut self, test: &Test, fault: &Failure) -> Result<(), Failure> {
        self.not_run += 1;
        let why = Some(fault.to_string());
        let row = Row {
            name: &test.name,
            verdict: NOT_RUN,
            seconds: None,
            mib: None,
            why,
            notes: vec![],
        };
        self.show_row(test, &row, NOT_RUN)
    }

    fn show_row(&mut self, test: &Test, row: &Row<'_>, columns: &str) -> Result<(), Failure> {
        self.rows += 1;
        Screen::Stdout.show(|output| match self.options.json {
            true => write_json(row, output),
            false => writeln!(output, "{:1$}  {columns}", shown_name(test), self.width),
        })
    }

    /// Shows the total, and returns the status.
    pub fn finish(self) -> Result<Exit, Failure> {
        let (exit, verdict) = match (self.first_failure, self.not_run) {
            (None, 0) => (Exit::Success, Verdict::Right.name()),
            (None, _) => (Exit::Trouble, NOT_RUN),
            (Some((_, verdict)), 0) => (Exit::Fault, verdict),
            (Some((_, verdict)), _) => (Exit::Trouble, verdict),
        };
        Screen::Stdout.show(|output| match self.options.json {
            true => write_json(&Total { passed: self.passed, total: self.total, verdict }, output),
            false => self.write_ending(output),
        })?;
        Ok(exit)
    }

    /// The total is the last line, where a script looks for it.
    fn write_ending(&self, output: &mut dyn Write) -> io::Result<()> {
        self.notes.write(output)?;
        let mut total = vec![format!("{} of {} passed", self.passed, self.total)];
        if let Some((test, verdict)) = self.first_failure {
            let path = visible(test.path.as_os_str().as_encoded_bytes());
            let replaced = if self.options.fail_fast { "--set and --fail-fast" } else { "--set" };
            writeln!(
                output,
                "note: to see a test in full, use --input {path} in place of {replaced}"
            )?;
            total.push(format!("first failure: {} ({verdict})", shown_name(test)));
        }
        if self.not_run > 0 {
            total.push(format!("{} {NOT_RUN}", self.not_run));
        }
        if self.rows < self.total {
            total.push(format!("{} not tried", self.total - self.rows));
        }
        writeln!(output, "{}", total.join("; "))
    }
}

fn shown_name(test: &Test) -> String {
    visible(test.name.as_bytes())
}

fn write_json(line: &impl Serialize, output: &mut dyn Write) -> io::Result<()> {
    writeln!(output, "{}", serde_json::to_string(line)?)
}
