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
use crate::judge::marking::{TestSet, listing};
use crate::judge::run::{Runner, can_confine_writes};
use crate::system::folder::Entry;
use crate::system::wording::counted;
use crate::system::{Destination, Exit, Failure, Result, interrupt, progress, say, visible};

/// The CSV is written anew at most this often while a class is marked.
const MOST_EARLY_SAVES: usize = 100;
const UNCONFINED: &str = "note: this system has no Landlock, so a student's program can change \
    any file that you can";

#[derive(clap::Args)]
pub struct MarkOptions {
    #[command(flatten)]
    judging: JudgeOptions,
    /// The class's folder, with a source file, a folder or a zip for each student; or such files
    #[arg(value_name = "CLASS", required = true)]
    class: Vec<PathBuf>,
    /// Mark only the file or folder of this name in the class's folder; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<PathBuf>,
    /// Mark on every .in file of DIR and its subfolders [default: the tests that gen --set writes]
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

pub fn mark(options: &MarkOptions, named_walk: Option<Walk>) -> Result<Exit> {
    let runner = Runner::start()?;
    let mut class = class::entries(&options.class)?;
    if !options.only.is_empty() {
        class::keep_only(&mut class, &options.only)?;
    }
    if !can_confine_writes() {
        say(UNCONFINED);
    }
    let mut set = open_set(options, named_walk)?;
    let set_exit = leave_out_faulty_tests(&mut set)?;
    let csv = options.csv.as_deref().map(Destination::open_new).transpose()?;

    // From here on there are files to finish or to remove, even after Ctrl-C.
    let _hold = interrupt::hold();
    let feedback = options.reports.as_deref().map(Feedback::new).transpose()?;
    let mut marking = Marking {
        marker: Marker { set: &set, limits: options.judging.limits(), runner: &runner },
        sheet: Sheet::new(&class, set.tests().len()),
        csv,
        separator: options.separator,
        feedback,
    };
    let marked = marking.mark_all(&class);
    marking.sheet.say_what_is_undecided();
    if let Some(csv) = &marking.csv {
        marking.sheet.save(csv, marking.separator)?;
    }
    Ok(marked?.max(set_exit).max(marking.sheet.exit()))
}

fn open_set(options: &MarkOptions, named_walk: Option<Walk>) -> Result<TestSet> {
    progress::show("working out the answers");
    let problem = options.judging.problem(named_walk.unwrap_or_default());
    let mut set = match &options.set {
        Some(folder) => TestSet::of_files(listing::list(folder)?, problem)?,
        None => TestSet::generated(problem, u64::MAX)?,
    };
    // The other walk passes only while nobody has said which is right.
    let is_walk_known = named_walk.is_some() || set.follow_stored_walk();
    set.problem.allows_other_walk = !is_walk_known;
    Ok(set)
}

/// Returns the status that the set alone would give.
fn leave_out_faulty_tests(set: &mut TestSet) -> Result<Exit> {
    let faulty = set.drop_faulty_tests()?;
    if set.tests().is_empty() {
        return Err(Failure::Trouble(
            "every test of the set is faulty, so nobody is marked".into(),
        ));
    }
    if faulty == 0 {
        return Ok(Exit::Success);
    }
    say(format!("note: every total leaves out {}", counted(faulty as u64, "faulty test")));
    Ok(Exit::Trouble)
}

/// The marking of one class, and where its results go.
struct Marking<'a> {
    marker: Marker<'a>,
    sheet: Sheet,
    csv: Option<Destination>,
    separator: u8,
    feedback: Option<Feedback>,
}

impl Marking<'_> {
    /// Returns the status that the writing of reports would give.
    fn mark_all(&mut self, class: &[Entry]) -> Result<Exit> {
        let mut exit = Exit::Success;
        let rows_between_saves = class.len().div_ceil(MOST_EARLY_SAVES);
        for (index, entry) in class.iter().enumerate() {
            progress::start_bar(class.len(), visible(entry.name.as_bytes()) + ":");
            progress::move_bar(index);
            if let Some(csv) = &self.csv
                && csv.is_regular_file()
                && index % rows_between_saves == 0
            {
                // Something may kill us at any time. If this write fails, the last one will say why.
                _ = self.sheet.save(csv, self.separator);
            }
            let (row, first_failure) = self.marker.mark(entry)?;
            let row = self.sheet.set(index, row)?;
            if let Some(feedback) = &mut self.feedback {
                exit = exit.max(feedback.write(row, first_failure)?);
            }
        }
        Ok(exit)
    }
}
