//! Finds the one program to test in a source file, a folder or a zip, as `mark` would.

use std::path::Path;

use os_display::Quotable;

use super::options::StressOptions;
use crate::judge::compare::Problem;
use crate::judge::compile::{CompileError, Solution};
use crate::judge::inputs::generate::LARGEST_SMALL_SIZE;
use crate::judge::marking::TestSet;
use crate::judge::run::Runner;
use crate::judge::submission::{Candidates, Submission};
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
    let mut submission = Submission::build(path, options.judging.limits(), runner)?;
    if let Some(file) = &options.only {
        keep_only(&mut submission, file.strip_prefix(path).unwrap_or(file))?;
    }
    let program = match submission.candidates(problem)? {
        Candidates::Solutions(programs) => only_solution(path, &submission, &programs)?,
        Candidates::Attempts(programs) => best_attempt(&submission, &programs, problem, set)?,
        Candidates::None => return Ok(Found::Errors(submission.errors)),
    };
    for sentence in submission.missed() {
        say(format!("note: {sentence}"));
    }
    let name = &submission.programs[program].name;
    if !path.ends_with(name) {
        say(format!("testing {name}, in {}", path.display()));
    }
    Ok(Found::Solution(Box::new(submission.solution(program)?)))
}

/// Forgets every program but the one that starts in `file`.
fn keep_only(submission: &mut Submission, file: &Path) -> Result<()> {
    let is_named = |name: &str| Path::new(name) == file;
    if submission.programs.iter().any(|built| is_named(&built.name)) {
        submission.errors.clear();
    } else if !submission.errors.iter().any(|error| is_named(&error.file)) {
        let names = submission.program_names().join(", ");
        let cause = format!("--only {}: no program starts there", file.display());
        return Err(Failure::Trouble(format!("{cause}; the programs are: {names}")));
    }
    submission.programs.retain(|built| is_named(&built.name));
    submission.obstacles.clear();
    submission.unopened.clear();
    Ok(())
}

fn only_solution(path: &Path, submission: &Submission, solutions: &[usize]) -> Result<usize> {
    if let [solution] = solutions {
        return Ok(*solution);
    }
    let names: Vec<_> = solutions.iter().map(|&it| submission.programs[it].name.as_str()).collect();
    Err(Failure::Trouble(format!(
        "{} has several solutions: {}; choose one, as in --only {}",
        path.display(),
        names.join(", "),
        names[0].maybe_quote()
    )))
}

/// The program that passes most of the user's set, or else of a set of small inputs.
fn best_attempt(
    submission: &Submission,
    attempts: &[usize],
    problem: Problem,
    set: Option<&TestSet>,
) -> Result<usize> {
    say("note: no program answers the statement's example");
    if !submission.errors.is_empty() {
        say(format!("note: this does not compile: {}", first_few(&submission.errors, "; ")));
    }
    if let [attempt] = attempts {
        return Ok(*attempt);
    }
    let marks = match set {
        Some(set) => submission.mark(attempts, set)?,
        None => submission.mark(attempts, &TestSet::generated(problem, LARGEST_SMALL_SIZE)?)?,
    };
    Ok(marks.best.program)
}
