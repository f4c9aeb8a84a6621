//! Finds the one program to test in a source file, a folder or a zip, as `mark` would.

use std::collections::BTreeSet;
use std::path::Path;

use os_display::Quotable;

use super::options::StressOptions;
use crate::inputs::generate::LARGEST_SMALL_SIZE;
use crate::judge::compare::Problem;
use crate::judge::compile::{Built, CompileError, Solution, check_toolchain};
use crate::judge::language::Language;
use crate::judge::marking::TestSet;
use crate::judge::run::{Limits, Runner};
use crate::judge::submission::{Attempt, Showing, Submission, candidates};
use crate::system::wording::first_few;
use crate::system::{Failure, Result, progress, say};

pub enum Found<'a> {
    Solution(Box<Solution<'a>>),
    /// Nothing compiles.
    Errors(Vec<CompileError>),
}

pub fn find<'a>(
    path: &Path,
    options: &StressOptions,
    problem: Problem,
    set: Option<&TestSet>,
    runner: &'a Runner,
) -> Result<Found<'a>> {
    progress::show("building");
    let limits = options.judging.limits();
    let mut submission = Submission::build(path, limits, runner)?;
    if let Some(file) = &options.only {
        keep_only(&mut submission, file.strip_prefix(path).unwrap_or(file))?;
    }
    let attempts = submission.try_example(problem)?;
    let built = match candidates(&attempts)[..] {
        [only] if only.showing == Showing::Passes => only.built,
        ref several @ [first, ..] if first.showing == Showing::Passes => {
            return Err(ask_for_one(path, several));
        }
        _ => {
            refuse_if_the_machine_may_be_at_fault(&submission, runner, limits)?;
            match best_attempt(&submission, &attempts, problem, set)? {
                Some(built) => built,
                None => return Ok(Found::Errors(submission.errors.clone())),
            }
        }
    };
    if !submission.errors.is_empty() {
        say(format!("note: this does not compile: {}", CompileError::list(&submission.errors)));
    }
    for sentence in submission.missed() {
        say(format!("note: {sentence}"));
    }
    if !path.ends_with(&built.name) {
        say(format!("testing {}, in {}", built.name, path.display()));
    }
    Ok(Found::Solution(Box::new(submission.solution(built)?)))
}

/// Forgets every program but the one that starts in `file`.
fn keep_only(submission: &mut Submission, file: &Path) -> Result<()> {
    let is_named = |name: &str| Path::new(name) == file;
    let names = submission.program_names();
    submission.programs.retain(|built| is_named(&built.name));
    let other_errors: Vec<_> =
        submission.errors.extract_if(.., |error| !is_named(&error.file)).collect();
    if !other_errors.is_empty() {
        let files = CompileError::files(&other_errors).join(", ");
        say(format!("note: other files do not compile: {files}"));
    }
    if submission.programs.is_empty() && submission.errors.is_empty() {
        let cause = format!("--only {}: no program starts there", file.display());
        return Err(Failure::Trouble(format!("{cause}; the programs are: {}", names.join(", "))));
    }
    submission.obstacles.clear();
    submission.contents.unopened.clear();
    Ok(())
}

fn ask_for_one(path: &Path, solutions: &[&Attempt]) -> Failure {
    let names: Vec<_> = solutions.iter().map(|solution| solution.built.name.as_str()).collect();
    Failure::Trouble(format!(
        "{} has several solutions: {}; choose one, as in --only {}",
        path.display(),
        names.join(", "),
        names[0].maybe_quote()
    ))
}

/// No program passes the example. That is a verdict only if all were tried, with tools that work.
fn refuse_if_the_machine_may_be_at_fault(
    submission: &Submission,
    runner: &Runner,
    limits: Limits,
) -> Result<()> {
    if !submission.missed().is_empty() {
        return Err(Failure::Trouble(first_few(&submission.missed(), "; ")));
    }
    let mut languages: BTreeSet<Language> = BTreeSet::new();
    languages.extend(submission.programs.iter().map(|built| built.language));
    languages.extend(submission.errors.iter().map(|error| error.language));
    languages.into_iter().try_for_each(|language| check_toolchain(language, runner, limits))
}

/// The program that passes most of the user's set, or else of a set of small inputs.
fn best_attempt<'s>(
    submission: &Submission,
    attempts: &[Attempt<'s>],
    problem: Problem,
    set: Option<&TestSet>,
) -> Result<Option<&'s Built>> {
    let names = submission.program_names();
    if names.len() > 1 {
        let names = first_few(&names, ", ");
        say(format!("note: none of {names} passes the statement's example; --only chooses one"));
    }
    if let [only] = candidates(attempts)[..] {
        return Ok(Some(only.built));
    }
    let (best, _) = match set {
        Some(set) => submission.mark(attempts, set)?,
        None => submission.mark(attempts, &TestSet::generated(problem, LARGEST_SMALL_SIZE)?)?,
    };
    Ok(best.map(|mark| mark.built))
}
