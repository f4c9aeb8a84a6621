//! What a student has handed in, and which of its programs is the solution.
//!
//! Nothing is guessed from a file's name. The toolchains say which programs there are, and the
//! statement's first example says which of those solve the problem.

use std::path::Path;
use std::rc::Rc;

use super::compare::{Case, Findings, Judge, Problem, Verdict};
use super::compile::{Built, CompileError, Solution, Workshop, build_all};
use super::copy::copy;
use super::inputs::generate::first_example;
use super::language::Language;
use super::marking::{Score, Scoring, TestSet};
use super::run::{Limits, Runner};
use crate::system::wording::first_few;
use crate::system::{Failure, Result, Text};

pub struct Submission<'a> {
    pub programs: Vec<Built>,
    pub errors: Vec<CompileError>,
    /// Why this machine could not try some of the sources.
    pub obstacles: Vec<String>,
    /// A sentence for each archive that was not opened.
    pub unopened: Vec<String>,
    workshop: Rc<Workshop<'a>>,
}

/// The programs among which the choice lies, as indices of a submission's `programs`.
pub enum Candidates {
    /// These answer the example, or there was nothing else to choose.
    Solutions(Vec<usize>),
    /// None answers it, so these are all that could be run.
    Attempts(Vec<usize>),
    /// Nothing compiles, and the submission's `errors` say why.
    None,
}

/// How one program did on a set.
pub struct Mark<'a> {
    /// Its index in the submission's `programs`.
    pub program: usize,
    pub score: Score,
    pub judge: Judge<'a>,
}

/// The best mark among some programs.
pub struct Marks<'a> {
    pub best: Mark<'a>,
    /// How many tests each of them passed, in the order in which they were given.
    pub passed: Vec<usize>,
}

impl<'a> Submission<'a> {
    /// Copies a folder, a zip or a source file, and builds each program in it.
    pub fn build(path: &Path, limits: Limits, runner: &'a Runner) -> Result<Self> {
        let workshop = Workshop::new(runner, limits)?;
        let contents = copy(path, workshop.sources())?;
        let mut products = build_all(&workshop, &contents.files)?;
        alphanumeric_sort::sort_slice_by_str_key(&mut products.programs, |built| &built.name);
        let submission = Self {
            programs: products.programs,
            errors: products.errors,
            obstacles: products.obstacles,
            unopened: contents.unopened,
            workshop: Rc::new(workshop),
        };
        if submission.programs.is_empty() && submission.errors.is_empty() {
            submission.refuse_if_incomplete()?;
            return Err(Failure::Trouble(no_program(&contents.files)));
        }
        Ok(submission)
    }

    /// Runs each program on the statement's first example, unless that could change nothing.
    pub fn candidates(&mut self, problem: Problem) -> Result<Candidates> {
        let has_doubts = !(self.errors.is_empty() && self.missed().is_empty());
        if self.programs.len() == 1 && !has_doubts {
            return Ok(Candidates::Solutions(vec![0]));
        }
        let example = Case::new(problem, Text::of(first_example(problem.format).as_bytes())?)?;
        let mut solutions: Vec<usize> = Vec::new();
        let mut attempts = Vec::new();
        for (index, built) in self.programs.iter().enumerate() {
            // Of the ways to link or start one file, the first that answers the example counts.
            if solutions.last().is_some_and(|&last| self.programs[last].name == built.name) {
                continue;
            }
            let solution = Solution::without_sanitizers(built, &self.workshop);
            match Judge::new(problem, solution, Findings::AreNoted).try_case(&example) {
                Ok(trial) if trial.verdict().is_failure() => attempts.push(index),
                Ok(_) => solutions.push(index),
                Err(Failure::Trouble(cause)) if self.obstacles.contains(&cause) => {}
                Err(Failure::Trouble(cause)) => self.obstacles.push(cause),
                Err(failure) => return Err(failure),
            }
        }
        if !solutions.is_empty() {
            return Ok(Candidates::Solutions(solutions));
        }
        self.refuse_if_incomplete()?;
        Ok(if attempts.is_empty() { Candidates::None } else { Candidates::Attempts(attempts) })
    }

    /// The files in which the programs start, each once.
    pub fn program_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.programs.iter().map(|built| built.name.clone()).collect();
        names.dedup();
        names
    }

    /// A sentence for each part that could not be tried or opened.
    pub fn missed(&self) -> Vec<&String> {
        self.obstacles.iter().chain(&self.unopened).collect()
    }

    /// If no solution was found, it may be in a part that was missed, so there can be no verdict.
    fn refuse_if_incomplete(&self) -> Result<()> {
        let missed = self.missed();
        if missed.is_empty() { Ok(()) } else { Err(Failure::Trouble(first_few(&missed, "; "))) }
    }

    /// The program of this index, ready to be judged.
    pub fn solution(&self, program: usize) -> Result<Solution<'a>> {
        Solution::with_sanitizers(&self.programs[program], &self.workshop)
    }

    /// Marks each of the `programs` on a set.
    pub fn mark(&self, programs: &[usize], set: &TestSet) -> Result<Marks<'a>> {
        let mut best: Option<Mark> = None;
        let mut passed = Vec::new();
        for &program in programs {
            let mut judge = Judge::new(set.problem, self.solution(program)?, Findings::AreNoted);
            let mut scoring = Scoring::new(set);
            scoring.run(&mut judge)?;
            let mark = Mark { program, score: scoring.best, judge };
            passed.push(mark.score.passed());
            if best.as_ref().is_none_or(|best| mark.rank() > best.rank()) {
                best = Some(mark);
            }
        }
        let best = best.ok_or_else(|| Failure::Trouble("there is no program to mark".into()))?;
        Ok(Marks { best, passed })
    }
}

impl Mark<'_> {
    /// Between equal marks, the program that prints is the likelier attempt, and then the one that
    /// at least crashes. A module of helpers does neither.
    fn rank(&self) -> impl Ord + use<> {
        (self.score.passed(), self.judge.has_printed, self.score.verdict() != Verdict::WrongAnswer)
    }
}

/// Why there is no program among these `files`, none of which has an error.
fn no_program(files: &[String]) -> String {
    let sources: Vec<_> = files.iter().filter(|name| Language::of(name).is_some()).collect();
    let no_source = format!("there is no source file ({})", Language::EXTENSIONS);
    if !sources.is_empty() {
        format!("there is no main function in {}", first_few(&sources, ", "))
    } else if !files.is_empty() {
        format!("{no_source}, only {}", first_few(files, ", "))
    } else {
        no_source
    }
}
