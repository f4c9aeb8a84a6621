//! Marks one submission after another on the same tests.

use std::path::Path;

use super::row::Row;
use crate::judge::compare::{Judge, Trial, Verdict};
use crate::judge::compile::CompileError;
use crate::judge::evidence::Doubt;
use crate::judge::marking::{Score, TestSet};
use crate::judge::report::Note;
use crate::judge::run::{Limits, Runner};
use crate::judge::submission::{Mark, Submission};
use crate::system::folder::Entry;
use crate::system::{Failure, Result, progress, say};

pub struct Marker<'a> {
    pub set: &'a TestSet,
    pub limits: Limits,
    pub runner: &'a Runner,
}

/// A submission's first failure, and the judge that can shrink it.
pub struct FirstFailure<'a> {
    pub trial: Trial,
    pub judge: Judge<'a>,
}

impl<'a> Marker<'a> {
    /// It fails only for Ctrl-C. Any other trouble costs this one submission its mark.
    pub fn mark(&self, entry: &Entry) -> Result<(Row, Option<FirstFailure<'a>>)> {
        let mut row = Row::not_marked(&entry.name, self.set.tests().len(), "");
        match self.fill(&mut row, &entry.path) {
            Ok(first_failure) => Ok((row, first_failure)),
            Err(Failure::Interrupted) => Err(Failure::Interrupted),
            Err(failure) => Ok((Row { why: failure.to_string(), ..row }, None)),
        }
    }

    /// The `row` gets its verdict only if this succeeds.
    fn fill(&self, row: &mut Row, path: &Path) -> Result<Option<FirstFailure<'a>>> {
        progress::show("building");
        let submission = Submission::build(path, self.limits, self.runner)?;
        row.other_programs = submission.program_names();
        let attempts = submission.try_example(self.set.problem)?;
        let (best, evidence) = submission.mark(&attempts, self.set)?;
        row.doubts = evidence.doubts();
        row.remarks.extend_from_slice(&submission.obstacles);
        if !row.doubts.iter().any(|doubt| matches!(doubt, Doubt::Unopened(_))) {
            row.remarks.extend_from_slice(&submission.contents.unopened);
        }
        let errors = CompileError::list(&submission.errors);
        let Some(Mark { built, score, judge }) = best else {
            row.verdict = Some(Verdict::DoesNotCompile);
            row.why = errors;
            row.files = CompileError::files(&submission.errors);
            return Ok(None);
        };
        if !errors.is_empty() {
            row.remarks.push(format!("this does not compile: {errors}"));
        }
        row.other_programs.retain(|name| *name != built.name);
        row.files = vec![built.name.clone()];
        row.files.extend_from_slice(&built.helpers);
        enter_score(row, &score);
        Ok(score.first_failure.map(|trial| FirstFailure { trial, judge }))
    }
}

fn enter_score(row: &mut Row, score: &Score) {
    row.verdict = Some(score.verdict());
    for result in &score.results {
        row.verdicts.push(result.verdict);
        for note in &result.notes {
            if matches!(note, Note::Finding(_) | Note::Only(_) | Note::Erratic) {
                row.notes.add(note, &result.name);
            }
        }
        if result.verdict == Verdict::NotRun
            && let Some(why) = &result.why
        {
            say(format!("{}: {why}", row.name));
        }
    }
    if let Some(test) = score.deciding_test()
        && test.verdict.is_failure()
    {
        row.first_failure = test.name.clone();
        row.why = test.why.clone().unwrap_or_default();
    } else if let Some(reading) = score.reading {
        row.why = reading.to_string();
    }
}
