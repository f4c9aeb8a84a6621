//! What a student has handed in, and which of its programs is the solution.
//!
//! The toolchains say which programs there are, and the statement's first example says which of
//! those solve the problem.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use super::compare::{Case, Findings, Judge, Problem, Trial, Verdict};
use super::compile::{Built, CompileError, Solution, Workshop, build_all};
use super::copy::{Contents, copy};
use super::evidence::Evidence;
use super::language::Language;
use super::marking::{Score, Scoring, TestSet};
use super::run::{Limits, Runner};
use crate::inputs::generate::first_example;
use crate::system::wording::first_few;
use crate::system::{Failure, Result, Text};

/// Python learns only in a run that a module is missing, and Java that `main` is of a newer kind.
const START_ERRORS: [&str; 3] = ["ModuleNotFoundError: ", "ImportError: ", "Error: Main method "];

pub struct Submission<'a> {
    pub programs: Vec<Built>,
    pub errors: Vec<CompileError>,
    /// Why this machine could not try some of the sources.
    pub obstacles: Vec<String>,
    pub contents: Contents,
    workshop: Rc<Workshop<'a>>,
}

/// A program, and what it made of the statement's example.
pub struct Attempt<'s> {
    pub built: &'s Built,
    pub showing: Showing,
    /// Its run on the example, if that timed out.
    time_out: Option<Trial>,
    /// Its error, if the run showed that this machine cannot start it.
    start_error: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Showing {
    /// It ends well and prints nothing, as a module of helpers does.
    Silent,
    Fails,
    Passes,
}

/// How one program did on a set.
pub struct Mark<'s, 'a> {
    pub built: &'s Built,
    pub score: Score,
    pub judge: Judge<'a>,
}

impl<'a> Submission<'a> {
    /// Copies a folder, a zip or a source file, and builds each program in it. It fails unless
    /// there is a program, or a source that does not compile.
    pub fn build(path: &Path, limits: Limits, runner: &'a Runner) -> Result<Self> {
        let workshop = Workshop::new(runner, limits)?;
        let contents = copy(path, &workshop.original())?;
        let products = build_all(&workshop, &contents.files)?;
        let submission = Self {
            programs: products.programs,
            errors: products.errors,
            obstacles: products.obstacles,
            contents,
            workshop: Rc::new(workshop),
        };
        if submission.programs.is_empty() && submission.errors.is_empty() {
            return Err(Failure::Trouble(submission.why_there_is_no_program()));
        }
        Ok(submission)
    }

    fn why_there_is_no_program(&self) -> String {
        let files = &self.contents.files;
        let sources: Vec<_> = files.iter().filter(|name| Language::of(name).is_some()).collect();
        let no_source = format!("there is no source file ({})", Language::EXTENSIONS);
        if !self.missed().is_empty() {
            first_few(&self.missed(), "; ")
        } else if !sources.is_empty() {
            format!("there is no main function in {}", first_few(&sources, ", "))
        } else if !files.is_empty() {
            format!("{no_source}, only {}", first_few(files, ", "))
        } else {
            no_source
        }
    }

    /// The files in which the programs start, each once.
    pub fn program_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.programs.iter().map(|built| built.name.clone()).collect();
        names.dedup();
        names
    }

    /// A sentence for each part that could not be tried or opened.
    pub fn missed(&self) -> Vec<&String> {
        self.obstacles.iter().chain(&self.contents.unopened).collect()
    }

    pub fn solution(&self, built: &Built) -> Result<Solution<'a>> {
        Solution::with_sanitizers(built, &self.workshop)
    }

    /// Runs each program on the statement's first example.
    pub fn try_example(&self, problem: Problem) -> Result<Vec<Attempt<'_>>> {
        let example = Case::new(problem, Text::of(first_example(problem.format).as_bytes())?)?;
        let mut attempts: Vec<Attempt> = Vec::new();
        for built in &self.programs {
            // Of the ways to link or start one file, the first that passes the example counts.
            if let Some(last) = attempts.last()
                && last.built.name == built.name
                && last.showing == Showing::Passes
            {
                continue;
            }
            let solution = Solution::without_sanitizers(built, &self.workshop);
            let trial = Judge::new(problem, solution, Findings::AreNoted).try_case(&example)?;
            attempts.push(Attempt::new(built, trial));
        }
        Ok(attempts)
    }

    /// Marks the candidates among the `attempts`. Returns the first of those that pass most tests,
    /// if there is any program, and the evidence for its score.
    pub fn mark<'s>(
        &self,
        attempts: &[Attempt<'s>],
        set: &TestSet,
    ) -> Result<(Option<Mark<'s, 'a>>, Evidence)> {
        let mut evidence = Evidence {
            total: set.tests().len(),
            unused: self.unused_sources(attempts),
            unopened: self.contents.unopened.clone(),
            borrowed: self.contents.borrowed.clone(),
            ..Evidence::default()
        };
        let mut best = None;
        for attempt in candidates(attempts) {
            let mark = self.mark_one(attempt, set)?;
            let passed = mark.score.passed();
            if attempt.showing == Showing::Passes {
                evidence.solutions.push((attempt.built.name.clone(), passed));
            }
            if best.is_none() || passed > evidence.passed {
                evidence.passed = passed;
                evidence.has_passed_a_real_test = mark.score.has_passed_a_real_test;
                evidence.namesakes = namesakes(attempt.built, attempts);
                best = Some(mark);
            }
        }
        Ok((best, evidence))
    }

    fn mark_one<'s>(&self, attempt: &Attempt<'s>, set: &TestSet) -> Result<Mark<'s, 'a>> {
        let built = attempt.built;
        let mut judge = Judge::new(set.problem, self.solution(built)?, Findings::AreNoted);
        let mut scoring = Scoring::new(set);
        match &attempt.time_out {
            // An endless loop would take the whole time limit on every test.
            Some(trial) => scoring.stop_at("the statement's example", trial, &judge),
            None => scoring.run(&mut judge)?,
        }
        Ok(Mark { built, score: scoring.best, judge })
    }

    /// The code that went into none of the programs that ran.
    fn unused_sources(&self, attempts: &[Attempt]) -> Vec<String> {
        let mut unused = Vec::new();
        for name in &self.contents.code {
            let users: Vec<_> =
                attempts.iter().filter(|attempt| attempt.built.sources.contains(name)).collect();
            if users.iter().all(|user| user.start_error.is_some()) {
                unused.push(match users.first().and_then(|user| user.start_error.as_ref()) {
                    Some(error) => format!("{name} ({error})"),
                    None => name.clone(),
                });
            }
        }
        unused
    }
}

impl<'s> Attempt<'s> {
    fn new(built: &'s Built, trial: Trial) -> Self {
        let showing = match trial.verdict() {
            Verdict::WrongAnswer if trial.run.stdout.size == 0 => Showing::Silent,
            verdict if verdict.is_failure() => Showing::Fails,
            _ => Showing::Passes,
        };
        let is_start_error = |line: &&String| START_ERRORS.iter().any(|it| line.starts_with(it));
        let start_error = trial.run.stderr.iter().find(is_start_error).cloned();
        let time_out = (trial.verdict() == Verdict::TimeOut).then_some(trial);
        Self { built, showing, time_out, start_error }
    }
}

/// The attempts that may be the solution: those with the best showing on the example.
pub fn candidates<'t, 's>(attempts: &'t [Attempt<'s>]) -> Vec<&'t Attempt<'s>> {
    let best = attempts.iter().map(|attempt| attempt.showing).max();
    attempts.iter().filter(|attempt| Some(attempt.showing) == best).collect()
}

/// The modules of one name among which our search path, and not the student, chooses for a script.
fn namesakes(script: &Built, attempts: &[Attempt]) -> Vec<String> {
    let is_module = |attempt: &&Attempt| {
        attempt.built.language == Language::Python && attempt.showing == Showing::Silent
    };
    let mut by_file_name: BTreeMap<_, BTreeSet<&Path>> = BTreeMap::new();
    for module in attempts.iter().filter(is_module).map(|it| Path::new(&it.built.name)) {
        by_file_name.entry(module.file_name()).or_default().insert(module);
    }
    by_file_name.remove(&Some("__init__.py".as_ref()));
    // Python itself takes a module that lies beside the script.
    let is_beside = |module: &&Path| module.parent() == Path::new(&script.name).parent();
    by_file_name.retain(|_, modules| modules.len() > 1 && !modules.iter().any(is_beside));
    by_file_name.values().flatten().map(|module| module.display().to_string()).collect()
}
