//! The marks of a class, on the screen and as CSV.

use std::io::{self, Write};

use super::class::Submission;
use super::row::{Row, counted_verdicts};
use crate::judge::compare::Verdict;
use crate::system::{Destination, Exit, Result, Screen, visible};

pub struct Sheet {
    rows: Vec<Row>,
    width: usize,
}

impl Sheet {
    /// Everyone has a row from the start, so that no one is missing after Ctrl-C.
    pub fn new(submissions: &[Submission], total: usize) -> Self {
        let row =
            |it| Row::not_marked(it, total, "marking stopped before this one was done".into());
        let widths = submissions.iter().map(|it| visible(it.name.as_bytes()).chars().count());
        Self { rows: submissions.iter().map(row).collect(), width: widths.max().unwrap_or(0) }
    }

    /// Shows the row at once.
    pub fn set(&mut self, index: usize, row: Row) -> Result<&Row> {
        self.rows[index] = row;
        let row = &self.rows[index];
        let cause = match row.verdict {
            None | Some(Verdict::DoesNotCompile) => Some(row.why.clone()),
            Some(verdict) => {
                verdict.is_failure().then(|| format!("first on {}", row.first_failure))
            }
        };
        let details = Vec::from_iter(cause.into_iter().chain(row.details())).join("; ");
        let [name, details] = [&row.name, &details].map(|text| visible(text.as_bytes()));
        let mark = format!("{:->1} of {}", row.passed(), row.total);
        let mark_width = " of ".len() + row.total.to_string().len() + 3;
        let line =
            format!("{name:0$}  {mark:>mark_width$}  {1:16}  {details}", self.width, row.verdict());
        Screen::Stdout.show(|output| writeln!(output, "{}", line.trim_end()))?;
        Ok(row)
    }

    /// A mark that leaves a test out is not whole either.
    pub fn exit(&self) -> Exit {
        let is_whole = |row: &Row| row.verdict.is_some() && row.score.count(Verdict::NotRun) == 0;
        if self.rows.iter().all(is_whole) { Exit::Success } else { Exit::Trouble }
    }

    pub fn save(&self, csv: Option<&Destination>, separator: u8) -> Result<()> {
        csv.map_or(Ok(()), |csv| csv.write(|file| self.write_csv(separator, file)))
    }

    fn write_csv(&self, separator: u8, output: &mut impl Write) -> io::Result<()> {
        // Without a byte order mark, Excel would read the accents in the system's old code page.
        output.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new().delimiter(separator).from_writer(output);
        let mut titles = ["submission", "passed", "total", "verdict"].map(String::from).to_vec();
        titles.extend(counted_verdicts().map(|verdict| verdict.to_string()));
        titles.extend(["first failure", "why", "notes", "files"].map(String::from));
        csv.write_record(titles)?;
        for row in &self.rows {
            let mut cells =
                vec![row.name.clone(), row.passed(), row.total.to_string(), row.verdict()];
            let count = |(_, count): (_, usize)| row.verdict.map(|_| count.to_string());
            cells.extend(row.counts().map(|it| count(it).unwrap_or_default()));
            let notes = row.notes.join("; ");
            cells.extend([&row.first_failure, &row.why, &notes, &row.files].map(String::from));
            csv.write_record(cells.iter().map(|cell| as_text(cell, separator)))?;
        }
        csv.flush()
    }
}

/// A spreadsheet takes a cell for a formula if it starts with one of these, unless `'` comes first.
/// One that expects the other separator takes each part of the text for a cell.
fn as_text(text: &str, separator: u8) -> String {
    let quote = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    let other_separator = if separator == b',' { ';' } else { ',' };
    visible(text.as_bytes()).split_inclusive(other_separator).map(quote).collect()
}
