//! `mark --reports`: what each student gets back.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::marker::FirstFailure;
use super::row::Row;
use crate::inputs::items::for_format;
use crate::judge::report::{Digest, remarks, write_counterexample, write_verdict};
use crate::judge::shrink::Counterexample;
use crate::system::{Destination, Exit, Failure, FolderLock, Result, visible};

pub struct Feedback {
    folder: PathBuf,
    /// The stems that are in use. Some systems do not tell letter cases apart, so these have none.
    taken: HashSet<String>,
    _lock: FolderLock,
}

impl Feedback {
    /// Another run's report must never be taken for ours, so the folder must be new or empty.
    pub fn new(folder: &Path) -> Result<Self> {
        let lock = FolderLock::take(folder)?;
        let mut entries = fs::read_dir(folder).map_err(|error| Failure::saving(folder, error))?;
        if entries.any(|entry| !entry.is_ok_and(|entry| entry.file_name() == FolderLock::FILE)) {
            let refusal = "is not empty, so no report is written; name a new folder";
            return Err(Failure::Trouble(format!("{} {refusal}", folder.display())));
        }
        Ok(Self { folder: folder.into(), taken: HashSet::new(), _lock: lock })
    }

    /// It fails only for Ctrl-C. Other trouble is said, and shows in the status.
    pub fn write(&mut self, row: &Row, first_failure: Option<FirstFailure>) -> Result<Exit> {
        let stem = self.new_stem(&row.name);
        let written = match first_failure {
            Some(first_failure) => self.write_failure(&stem, row, first_failure),
            None => self.write_summary(&stem, row),
        };
        match written {
            Ok(()) => Ok(Exit::Success),
            Err(Failure::Interrupted) => Err(Failure::Interrupted),
            Err(failure) => Ok(failure.report()),
        }
    }

    /// The name of a submission's files, without their extensions.
    fn new_stem(&mut self, name: &str) -> String {
        let flat = name.replace(['/', '\\', ':'], "_");
        let mut stem = flat.trim_start_matches(['.', '_']).to_owned();
        while !self.taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        stem
    }

    fn open(&self, stem: &str, extension: &str) -> Result<Destination> {
        Destination::open(&self.folder.join(format!("{stem}.{extension}")))
    }

    fn write_summary(&self, stem: &str, row: &Row) -> Result<()> {
        self.open(stem, "txt")?.write(|file| {
            write_heading(row, &row.notes, file)?;
            writeln!(file, "Verdict: {}", row.verdict_name())?;
            if !row.why.is_empty() {
                writeln!(file, "{}", visible(row.why.as_bytes()))?;
            }
            Ok(())
        })
    }

    fn write_failure(&self, stem: &str, row: &Row, first_failure: FirstFailure) -> Result<()> {
        let FirstFailure { trial, mut judge } = first_failure;
        let report = self.open(stem, "txt")?;
        let mut found = Counterexample::new(trial);
        // After Ctrl-C, the smallest input so far is still worth writing.
        let shrunk =
            for_format!(judge.problem.format, Counterexample::shrink(&mut found, None, &mut judge));
        let mut notes = row.notes.clone();
        if found.trial.finding.is_some() {
            // The counterexample shows it in full.
            notes = notes.without_findings();
        }
        let headline = format!("The solution failed on: {}", visible(row.first_failure.as_bytes()));
        report.write(|file| {
            write_heading(row, &notes, file)?;
            write_verdict(&headline, found.trial.verdict(), file)?;
            write_counterexample(&found, &judge, false, file)?;
            writeln!(file, "\n{}", remarks(&found, &judge).join("\n"))
        })?;
        self.open(stem, "in")?.write(|file| found.trial.case.input.copy_to(file))?;
        shrunk
    }
}

fn write_heading(row: &Row, notes: &Digest, output: &mut impl Write) -> io::Result<()> {
    let mut lines = vec![format!("Submission: {}", row.name)];
    lines.push(match (row.passed(), row.counts()) {
        (None, _) => "Score: none yet; your teacher will decide".into(),
        (Some(passed), None) => format!("Score: {passed} of {}", row.total),
        (Some(passed), Some(counts)) => format!("Score: {passed} of {}; {counts}", row.total),
    });
    if !row.files.is_empty() {
        lines.push(format!("Marked: {}", row.files.join(", ")));
    }
    if !row.other_programs.is_empty() {
        lines.push(format!("Other programs: {}", row.other_programs.join(", ")));
    }
    lines.extend(row.doubts.iter().map(|doubt| format!("Doubt: {doubt}")));
    for note in row.remarks.iter().cloned().chain(notes.lines()) {
        lines.push(format!("Note: {note}"));
    }
    for line in lines {
        writeln!(output, "{}", visible(line.as_bytes()))?;
    }
    Ok(())
}
