//! `decifra mark`: a whole class on one test set.
//!
//! `class` lists the submissions, and the `marker` gives each a `row`. The rows go to the `sheet`
//! for the teacher, and to the `feedback` for the students.

mod class;
mod feedback;
mod marker;
mod row;
mod sheet;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use decifra_core::cube::Walk;
use feedback::Feedback;
use marker::Marker;
use sheet::Sheet;

use super::options::JudgeOptions;
use crate::judge::run::Runner;
use crate::system::{Destination, Exit, Result, interrupt, progress, visible};

#[derive(clap::Args)]
pub struct MarkOptions {
    #[command(flatten)]
    judging: JudgeOptions,
    /// A class's folder, with a source file or a folder for each student; or source files
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<PathBuf>,
    /// Mark on every .in file of DIR and its subfolders [default: the set of gen --set]
    #[arg(long, value_name = "DIR")]
    set: Option<PathBuf>,
    /// Write the marks to a new FILE, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// What separates the CSV's cells; Excel in Portuguese needs ';'
    #[arg(long, value_name = "CHARACTER", default_value = ",", requires = "csv")]
    #[arg(value_parser = PossibleValuesParser::new([",", ";"]).map(|it| it.as_bytes()[0]))]
    separator: u8,
    /// Write a report for each student to a new or empty DIR
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
}

pub fn mark(options: &MarkOptions, walk: Walk) -> Result<Exit> {
    let (problem, limits) = options.judging.resolve(walk);
    let runner = Runner::start()?;
    let submissions = class::submissions(&options.submissions)?;
    let mut feedback = options.reports.as_deref().map(Feedback::new).transpose()?;
    let marker = Marker::new(problem, limits, &runner, options.set.as_deref())?;
    let csv = options.csv.as_deref().map(Destination::create).transpose()?;

    // From here on there are rows to save, even after Ctrl-C.
    let _hold = interrupt::hold();
    let mut sheet = Sheet::new(&submissions, marker.total());
    let mut exit = Exit::Success;
    let marked = submissions.iter().enumerate().try_for_each(|(index, submission)| {
        progress::show_bar(index, submissions.len(), visible(submission.name.as_bytes()));
        // Something may kill us at any time. If this write fails, the last one will say why.
        _ = sheet.save(csv.as_ref().filter(|it| it.is_regular_file()), options.separator);
        let (row, failure) = marker.mark(submission)?;
        let row = sheet.set(index, row)?;
        if let Some(feedback) = &mut feedback {
            exit = exit.max(feedback.write(row, failure)?);
        }
        Ok(())
    });
    sheet.save(csv.as_ref(), options.separator)?;
    marked.map(|()| exit.max(sheet.exit()))
}
