//! The marks of a class, on the screen and as CSV.

use std::io::{self, Write};
use std::path::Path;

use super::row::{Row, counted_verdicts};
use crate::judge::compare::Verdict;
use crate::system::folder::Entry;
use crate::system::wording::{counted, first_few};
use crate::system::{Destination, Exit, Failure, Result, Screen, say, visible};

const NOT_REACHED: &str = "marking stopped before this one was done";
/// The column of verdicts has room for `does not compile`.
const VERDICT_WIDTH: usize = 16;

pub struct Sheet {
    rows: Vec<Row>,
    name_width: usize,
}

impl Sheet {
    /// Everyone has a row from the start, so that no one is missing after Ctrl-C.
    pub fn new(class: &[Entry], total: usize) -> Self {
        let rows = class.iter().map(|entry| Row::not_marked(&entry.name, total, NOT_REACHED));
        let widths = class.iter().map(|entry| visible(entry.name.as_bytes()).chars().count());
        Self { rows: rows.collect(), name_width: widths.max().unwrap_or(0) }
    }

    /// Shows the row at once.
    pub fn set(&mut self, index: usize, row: Row) -> Result<&Row> {
        self.rows[index] = row;
        let row = &self.rows[index];
        let passed = row.passed().map_or("-".into(), |passed| passed.to_string());
        let line = format!(
            "{name:name_width$}  {passed:>3} of {total}  {verdict:VERDICT_WIDTH$}  {details}",
            name = visible(row.name.as_bytes()),
            name_width = self.name_width,
            total = row.total,
            verdict = row.verdict_name(),
            details = visible(details(row).join("; ").as_bytes()),
        );
        Screen::Stdout.show(|output| writeln!(output, "{}", line.trim_end()))?;
        Ok(row)
    }

    /// Ends the table.
    pub fn say_what_is_undecided(&self) {
        let rows = counted(self.rows.len() as u64, "row");
        match self.rows.iter().filter(|row| row.passed().is_none()).count() {
            0 => {}
            1 => say(format!("1 of {rows} has no mark, and needs your decision")),
            count => say(format!("{count} of {rows} have no mark, and need your decision")),
        }
    }

    /// A mark that leaves a test out is not whole either.
    pub fn exit(&self) -> Exit {
        let is_whole = |row: &Row| row.passed().is_some() && row.count(Verdict::NotRun) == 0;
        if self.rows.iter().all(is_whole) { Exit::Success } else { Exit::Trouble }
    }

    pub fn save(&self, csv: &Destination, separator: u8) -> Result<()> {
        match csv.write(|file| self.write_csv(separator, file)) {
            // The status says whether everyone was marked, even if no one reads the marks.
            Err(Failure::ClosedPipe) => Ok(()),
            saved => saved,
        }
    }

    fn write_csv(&self, separator: u8, output: &mut impl Write) -> io::Result<()> {
        // Without a byte order mark, Excel would read the accents in the system's old code page.
        output.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new().delimiter(separator).from_writer(output);
        csv.write_record(columns(&Row::default()).iter().map(|(title, _)| title))?;
        for row in &self.rows {
            csv.write_record(columns(row).iter().map(|(_, cell)| as_text(cell, separator)))?;
        }
        csv.flush()
    }
}

/// The phrases that end a row on the screen.
fn details(row: &Row) -> Vec<String> {
    let mut details = Vec::new();
    match row.verdict {
        None => return vec![row.why.clone()],
        Some(Verdict::DoesNotCompile) => details.push(row.why.clone()),
        Some(Verdict::Crash) => {
            details.push(format!("first on {}: {}", row.first_failure, row.why))
        }
        Some(verdict) if verdict.is_failure() => {
            details.push(format!("first on {}", row.first_failure));
        }
        Some(_) => {}
    }
    details.extend(row.counts());
    details.extend(row.remarks_and_notes());
    let files = row.files.join(", ");
    if row.verdict != Some(Verdict::DoesNotCompile) && !Path::new(&row.name).ends_with(&files) {
        details.push(format!("from {files}"));
    }
    if !row.other_programs.is_empty() {
        details.push(format!("other programs: {}", first_few(&row.other_programs, ", ")));
    }
    if let (Some(score), Some(doubts)) = (row.provisional(), row.listed_doubts()) {
        details.push(format!("provisional {score}: {doubts}"));
    }
    details
}

/// The title of each column of the CSV, and the row's cell in it.
fn columns(row: &Row) -> Vec<(String, String)> {
    let number = |number: Option<usize>| number.map_or(String::new(), |it| it.to_string());
    let mut columns = vec![
        ("submission".into(), row.name.clone()),
        ("passed".into(), number(row.passed())),
        ("total".into(), row.total.to_string()),
        ("verdict".into(), row.verdict_name()),
    ];
    for verdict in counted_verdicts() {
        let count = row.verdict.is_some().then(|| row.count(verdict));
        columns.push((verdict.to_string(), number(count)));
    }
    columns.extend([
        ("first failure".into(), row.first_failure.clone()),
        ("why".into(), row.reasons()),
        ("notes".into(), row.remarks_and_notes().join("; ")),
        ("files".into(), row.files.join(", ")),
        ("other programs".into(), row.other_programs.join(", ")),
        ("provisional".into(), number(row.provisional())),
    ]);
    columns
}

/// A spreadsheet takes a cell for a formula if it starts with `=`, `+`, `-` or `@`, unless `'` comes
/// first. One that expects the other separator takes each part of the text for a cell.
fn as_text(text: &str, separator: u8) -> String {
    let other_separator = if separator == b',' { ';' } else { ',' };
    let mut cell = String::new();
    for part in visible(text.as_bytes()).split_inclusive(other_separator) {
        if part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}
