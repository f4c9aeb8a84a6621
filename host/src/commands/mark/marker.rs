//! Marks one submission after another on the same tests.

use std::path::Path;

use super::row::Row;
use crate::judge::compare::{Judge, Trial, Verdict};
use crate::judge::marking::{Score, TestSet};
use crate::judge::report::Note;
use crate::judge::run::{Limits, Runner};
use crate::judge::submission::{Candidates, Marks, Submission};
use crate::system::folder::Entry;
use crate::system::wording::first_few;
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
        let mut submission = Submission::build(path, self.limits, self.runner)?;
        row.other_programs = submission.program_names();
        let Marks { best, .. } = match submission.candidates(self.set.problem)? {
            Candidates::Solutions(programs) => self.mark_solutions(&submission, &programs)?,
            Candidates::Attempts(programs) => {
                row.remarks.push(no_solution(&submission));
                submission.mark(&programs, self.set)?
            }
            Candidates::None => {
                row.verdict = Some(Verdict::DoesNotCompile);
                row.why = first_few(&submission.errors, "; ");
                row.files = submission.errors.iter().map(|error| error.file.clone()).collect();
                return Ok(None);
            }
        };
        // A source that this machine could not try might have earned more.
        if best.score.passed() < row.total && !submission.obstacles.is_empty() {
            return Err(Failure::Trouble(first_few(&submission.obstacles, "; ")));
        }
        row.remarks.extend(submission.missed().into_iter().cloned());

        let marked = &submission.programs[best.program];
        row.other_programs.retain(|name| *name != marked.name);
        row.files = vec![marked.name.clone()];
        row.files.extend_from_slice(&marked.helpers);
        enter_score(row, &best.score);
        Ok(best.score.first_failure.map(|trial| FirstFailure { trial, judge: best.judge }))
    }

    /// Several solutions give a mark only if they agree on it.
    fn mark_solutions(&self, submission: &Submission<'a>, programs: &[usize]) -> Result<Marks<'a>> {
        let marks = submission.mark(programs, self.set)?;
        if marks.passed.iter().all(|&passed| passed == marks.best.score.passed()) {
            return Ok(marks);
        }
        let total = self.set.tests().len();
        let mut scores = Vec::new();
        for (&program, passed) in programs.iter().zip(marks.passed) {
            scores
                .push(format!("{} passes {passed} of {total}", submission.programs[program].name));
        }
        Err(Failure::Trouble(format!(
            "several solutions, whose marks differ: {}",
            scores.join(", ")
        )))
    }
}

/// The remark on a submission in which no program answers the example.
fn no_solution(submission: &Submission) -> String {
    let remark = "no program answers the statement's example";
    if submission.errors.is_empty() {
        return remark.into();
    }
    format!("{remark}, and this does not compile: {}", first_few(&submission.errors, "; "))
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
