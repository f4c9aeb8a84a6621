//! The marks of a class: a row for each submission, on the screen and as CSV.

use std::io::{self, Write};

use crate::judge::build::solution::DOES_NOT_COMPILE;
use crate::judge::compare::{Trial, Verdict};
use crate::judge::inputs::test_set::Entry;
use crate::judge::report::{NOT_RUN, Score};
use crate::system::failure::{Exit, Failure};
use crate::system::screen::Screen;
use crate::system::visible::visible;

const NOT_MARKED: &str = "not marked";

pub struct Row {
    name: String,
    score: Score,
    verdict: &'static str,
    first_failure: String,
    why: String,
}

impl Row {
    pub fn marked(name: &str, score: Score, first_failure: Option<&(&str, Trial)>) -> Self {
        let why = first_failure.and_then(|(_, trial)| trial.verdict.why()).unwrap_or_default();
        let first_failure = first_failure.map_or("", |&(test, _)| test).into();
        Self { name: name.into(), verdict: score.verdict(), score, first_failure, why }
    }

    pub fn does_not_compile(name: &str, why: &str) -> Self {
        Self {
            verdict: DOES_NOT_COMPILE,
            why: why.into(),
            ..Self::marked(name, Score::default(), None)
        }
    }

    pub fn not_marked(name: &str, why: &Failure) -> Self {
        Self { verdict: NOT_MARKED, ..Self::does_not_compile(name, &why.to_string()) }
    }

    /// How many tests ended in each way but the right one.
    fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        kinds().map(|verdict| (verdict, self.score.count(verdict)))
    }
}

fn kinds() -> impl Iterator<Item = &'static str> {
    Verdict::FAILURES.into_iter().chain([NOT_RUN])
}

pub struct Sheet {
    rows: Vec<Row>,
    width: usize,
    total: usize,
}

impl Sheet {
    pub fn new(submissions: &[Entry], total: usize) -> Self {
        let widths = submissions.iter().map(|it| visible(it.name.as_bytes()).chars().count());
        Self { rows: Vec::new(), width: widths.max().unwrap_or(0), total }
    }

    /// Shows the row at once.
    pub fn add(&mut self, row: Row) -> Result<(), Failure> {
        let Self { width, total, .. } = *self;
        let counts = row.counts().filter(|&(_, count)| count > 0);
        let counts: Vec<_> = counts.map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let details = match &*row.first_failure {
            "" => counts.join(", ") + &row.why,
            test => format!("first on {test}; {}", counts.join(", ")),
        };
        let [name, details] = [&row.name, &details].map(|text| visible(text.as_bytes()));
        let line = format!(
            "{name:width$}  {:3} of {total}  {:16}  {details}",
            row.score.passed(),
            row.verdict
        );
        self.rows.push(row);
        Screen::Stdout.show(|output| writeln!(output, "{}", line.trim_end()))
    }

    /// A mark that leaves a test out is not whole either.
    pub fn exit(&self) -> Exit {
        let is_whole = |row: &Row| row.verdict != NOT_MARKED && row.score.count(NOT_RUN) == 0;
        if self.rows.iter().all(is_whole) { Exit::Success } else { Exit::Trouble }
    }

    pub fn write_csv(&self, output: &mut impl Write) -> io::Result<()> {
        // Without a byte order mark, Excel would read the accents in the system's old code page.
        output.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::Writer::from_writer(output);
        let titles = ["submission", "passed", "total", "verdict"].into_iter().chain(kinds());
        csv.write_record(titles.chain(["first failure", "why"]))?;
        for row in &self.rows {
            let start = [
                as_text(&row.name),
                row.score.passed().to_string(),
                self.total.to_string(),
                row.verdict.into(),
            ];
            let counts = row.counts().map(|(_, count)| count.to_string());
            csv.write_record(
                start
                    .into_iter()
                    .chain(counts)
                    .chain([&row.first_failure, &row.why].map(|it| as_text(it))),
            )?;
        }
        csv.flush()
    }
}

/// A spreadsheet takes a cell for a formula if it starts with one of these, unless `'` comes first.
/// Where its separator is `;`, each part of the text is a cell.
fn as_text(text: &str) -> String {
    let quote = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    visible(text.as_bytes()).split_inclusive(';').map(quote).collect()
}
