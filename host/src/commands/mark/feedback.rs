//! `mark --reports`: what each student gets back.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::judge::build::solution::DOES_NOT_COMPILE;
use crate::judge::compare::{Judge, Trial};
use crate::judge::inputs::generate::shape::Generate;
use crate::judge::inputs::test_set::Entry;
use crate::judge::report::{remarks, write_finding, write_verdict};
use crate::judge::shrink::{Finding, Shrink};
use crate::system::failure::Failure;
use crate::system::save::Destination;
use crate::system::scratch::reader;
use crate::system::visible::visible;

/// Where each submission's report and its input go. No two share a name, even in another case.
pub fn paths(folder: &Path, submissions: &[Entry]) -> Vec<[PathBuf; 2]> {
    let mut taken = HashSet::new();
    let paths = |submission: &Entry| {
        let mut stem = submission
            .name
            .replace(['/', '\\', ':'], "_")
            .trim_start_matches(['.', '_'])
            .to_owned();
        while !taken.insert(stem.to_lowercase()) {
            stem.push('_');
        }
        ["txt", "in"].map(|extension| folder.join(format!("{stem}.{extension}")))
    };
    submissions.iter().map(paths).collect()
}

/// Shrinks a failure on `test`, and writes the report that `stress` would show.
pub fn write<I: Generate + Shrink>(
    test: &str,
    trial: Trial,
    judge: &Judge,
    [report, input]: &[PathBuf; 2],
) -> Result<(), Failure> {
    let mut finding = Finding { trial, history: Vec::new() };
    let shrunk = finding.shrink::<I>(None, judge);
    let headline = format!("The solution failed on: {}", visible(test.as_bytes()));
    open(input)?.write(|file| io::copy(&mut reader(&finding.trial.case.input)?, file).map(drop))?;
    open(report)?.write(|file| {
        write_verdict(&headline, finding.trial.verdict.name(), file)?;
        write_finding(&finding, judge, false, file)?;
        remarks(&finding.trial, judge).try_for_each(|remark| writeln!(file, "\n{remark}"))
    })?;
    shrunk
}

pub fn write_error(name: &str, why: &str, [report, _]: &[PathBuf; 2]) -> Result<(), Failure> {
    open(report)?.write(|file| {
        write_verdict(
            &format!("Building {} failed.", visible(name.as_bytes())),
            DOES_NOT_COMPILE,
            file,
        )?;
        writeln!(file, "{why}")
    })
}

fn open(path: &Path) -> Result<Destination, Failure> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .map_err(|error| Failure::saving(path, error))?;
    Destination::open(path)
}
