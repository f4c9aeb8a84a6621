//! Marks one submission after another on the same tests.

use std::path::Path;
use std::rc::Rc;

use super::class::Submission;
use super::row::Row;
use crate::judge::compare::{Case, Findings, Judge, Problem, Trial, Verdict, load_test, try_test};
use crate::judge::compile::{Solution, Sources};
use crate::judge::inputs::generate::{Generate, set};
use crate::judge::inputs::items::for_format;
use crate::judge::inputs::test_set;
use crate::judge::report::{Digest, Note, notes};
use crate::judge::run::{Limits, Runner};
use crate::system::{Failure, Result, Text, progress, say, scratch};

pub struct Marker<'a> {
    problem: Problem,
    limits: Limits,
    runner: &'a Runner,
    /// Each test's name, and its case unless it is faulty.
    tests: Vec<(String, Option<Case>)>,
}

/// A submission's first failure, and the judge that can shrink it.
pub type Failed<'a> = (Trial, Judge<'a>);

impl<'a> Marker<'a> {
    /// Works each answer out once, for all submissions.
    pub fn new(
        problem: Problem,
        limits: Limits,
        runner: &'a Runner,
        set: Option<&Path>,
    ) -> Result<Self> {
        progress::show("working out the answers");
        let tests = match set {
            Some(folder) => load(folder, problem)?,
            None => for_format!(problem.format, generate(problem))?,
        };
        Ok(Self { problem, limits, runner, tests })
    }

    pub fn total(&self) -> usize {
        self.tests.len()
    }

    /// It fails only for Ctrl-C. Any other trouble costs this one submission its mark.
    pub fn mark(&self, submission: &Submission) -> Result<(Row, Option<Failed<'a>>)> {
        let unmarked = |why: &Failure| Row::not_marked(submission, self.total(), why.to_string());
        let sources = match &submission.sources {
            Ok(sources) => sources,
            Err(failure) => return Ok((unmarked(failure), None)),
        };
        let mut row = Row::not_marked(submission, self.total(), String::new());
        match self.fill(&mut row, sources) {
            Ok(failed) => Ok((row, failed)),
            Err(Failure::Interrupted) => Err(Failure::Interrupted),
            Err(Failure::Fault(why)) => {
                Ok((Row { verdict: Some(Verdict::DoesNotCompile), why, ..row }, None))
            }
            Err(failure) => Ok((unmarked(&failure), None)),
        }
    }

    fn fill(&self, row: &mut Row, sources: &Sources) -> Result<Option<Failed<'a>>> {
        progress::show("building");
        let solution = Solution::build(sources, self.limits, self.runner)?;
        let mut judge = Judge::new(self.problem, solution, Findings::AreNoted);
        let mut digest = Digest::default();
        let mut first_failure = None;
        for (name, case) in &self.tests {
            let Some(case) = case else {
                row.score.0.push(Verdict::NotRun);
                continue;
            };
            progress::show(format_args!("test {} of {}", row.score.0.len() + 1, self.total()));
            let trial = try_test(&mut judge, case, name)?;
            row.score.0.push(trial.verdict);
            let mut notes = notes(&trial, &judge);
            notes.retain(|note| matches!(note, Note::Finding(_) | Note::Only(_) | Note::Erratic));
            digest.add(notes, name);
            if trial.verdict == Verdict::NotRun {
                say(format!("{}: {}", row.name, trial.why));
            } else if trial.verdict.is_failure() && first_failure.is_none() {
                row.first_failure = name.clone();
                row.why = trial.why.clone();
                first_failure = Some(trial);
            }
        }
        row.verdict = Some(row.score.verdict());
        row.notes = digest.lines().collect();
        if let (Some(reading), None) = (judge.reading, &first_failure) {
            row.why = reading.to_string();
        }
        Ok(first_failure.map(|trial| (trial, judge)))
    }
}

fn load(folder: &Path, problem: Problem) -> Result<Vec<(String, Option<Case>)>> {
    let shared = Rc::new(scratch::file()?);
    let mut tests = Vec::new();
    for test in test_set::list(folder)? {
        let mut case = load_test(problem, &test).inspect_err(|flaw| say(flaw)).ok();
        for text in case.iter_mut().flat_map(|case| [&mut case.input, &mut case.answer]) {
            text.move_to(&shared).map_err(scratch::failure)?;
        }
        tests.push((test.entry.name, case));
    }
    Ok(tests)
}

fn generate<I: Generate>(problem: Problem) -> Result<Vec<(String, Option<Case>)>> {
    let case = |test: set::GeneratedTest<I>| {
        let case = Case::new(problem, Text::new(|file| test.source.write(file))?)?;
        Ok((test.stem + ".in", Some(case)))
    };
    set::tests(1, u64::MAX).into_iter().map(case).collect()
}
