//! `mark --reports`: what each student gets back.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind::NotFound, Write};
use std::path::{Path, PathBuf};

use super::marker::Failed;
use super::row::Row;
use crate::judge::inputs::items::for_format;
use crate::judge::report::{remarks, write_counterexample, write_verdict};
use crate::judge::shrink::Counterexample;
use crate::system::{Destination, Exit, Failure, Result, visible};

pub struct Feedback {
    folder: PathBuf,
    /// The stems that are in use. Some systems do not tell letter cases apart, so these have none.
    taken: HashSet<String>,
}

impl Feedback {
    /// An old report must never be taken for a new one, so the folder must be new or empty.
    pub fn new(folder: &Path) -> Result<Self> {
        let refusal = "is not empty, so no report is written; name a new folder";
        match fs::read_dir(folder).map(Iterator::count) {
            Ok(1..) => Err(Failure::Trouble(format!("{} {refusal}", folder.display()))),
            Err(error) if error.kind() != NotFound => Err(Failure::saving(folder, error)),
            _ => Ok(Self { folder: folder.into(), taken: HashSet::new() }),
        }
    }

    /// It fails only for Ctrl-C. Other trouble is said, and shows in the status.
    pub fn write(&mut self, row: &Row, failed: Option<Failed>) -> Result<Exit> {
        let mut stem =
            row.name.replace(['/', '\\', ':'], "_").trim_start_matches(['.', '_']).to_owned();
        while !self.taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        match self.write_files(&stem, row, failed) {
            Ok(()) => Ok(Exit::Success),
            Err(Failure::Interrupted) => Err(Failure::Interrupted),
            Err(failure) => Ok(failure.report()),
        }
    }

    fn write_files(&self, stem: &str, row: &Row, failed: Option<Failed>) -> Result<()> {
        fs::create_dir_all(&self.folder).map_err(|error| Failure::saving(&self.folder, error))?;
        let open = |extension| Destination::open(&self.folder.join(format!("{stem}.{extension}")));
        let report = open("txt")?;
        let Some((trial, mut judge)) = failed else {
            return report.write(|file| {
                write_score(row, file)?;
                writeln!(file, "Verdict: {}", row.verdict())?;
                row.why.lines().try_for_each(|line| writeln!(file, "{}", visible(line.as_bytes())))
            });
        };
        let mut found = Counterexample::new(trial);
        let shrunk =
            for_format!(judge.problem.format, Counterexample::shrink(&mut found, None, &mut judge));
        let headline = format!("The solution failed on: {}", visible(row.first_failure.as_bytes()));
        report.write(|file| {
            write_score(row, file)?;
            write_verdict(&headline, found.trial.verdict, file)?;
            write_counterexample(&found, &judge, false, file)?;
            writeln!(file, "\n{}", Vec::from_iter(remarks(&found.trial, &judge)).join("\n"))
        })?;
        open("in")?.write(|file| found.trial.case.input.copy_to(file))?;
        shrunk
    }
}

fn write_score(row: &Row, output: &mut impl Write) -> io::Result<()> {
    let score = row.verdict.map_or("none".into(), |_| format!("{} of {}", row.passed(), row.total));
    let parts = Vec::from_iter([score].into_iter().chain(row.details()));
    writeln!(output, "Score: {}", visible(parts.join("; ").as_bytes()))
}
