//! `decifra stress`: runs one solution on input after input, and says what it gets wrong.
//!
//! `source` finds the solution among the files that were named. `search` then stops at its first
//! failure, or `table` shows how it does on a whole folder of tests.

mod options;
mod passed;
mod saving;
mod search;
mod source;
mod table;

use std::path::Path;

use decifra_core::cube::Walk;
pub use options::StressOptions;
use os_display::Quotable;
use search::GivenInput;
use source::Found;

use crate::inputs::items::for_format;
use crate::judge::compare::{Findings, Judge, Problem, Verdict};
use crate::judge::compile::{CompileError, Solution, named_files};
use crate::judge::marking::{Scoring, TestSet, listing};
use crate::judge::report::write_verdict;
use crate::judge::run::Runner;
use crate::system::{Exit, Result, interrupt, say};

pub fn stress(options: &StressOptions, named_walk: Option<Walk>) -> Result<Exit> {
    let runner = Runner::start()?;
    let mut problem = options.judging.problem(named_walk.unwrap_or_default());
    let destination =
        options.save.as_deref().map(|path| saving::open(path, options)).transpose()?;
    let mut set = options.set.as_deref().map(|it| open_set(it, problem, options)).transpose()?;
    if let Some(set) = &mut set
        && named_walk.is_none()
        && set.follow_stored_walk()
    {
        problem = set.problem;
    }
    // Once there is a build to remove, Ctrl-C is held back. So a wait for this input comes first.
    let given = options.input.as_deref().map(|path| GivenInput::load(path, problem)).transpose()?;

    let solution = match &options.source {
        None => Solution::of_command(&options.command, options.judging.limits(), &runner)?,
        Some(path) => match source::find(path, options, problem, set.as_ref(), &runner)? {
            Found::Solution(solution) => *solution,
            Found::Errors(errors) => return report_errors(path, &errors, set.as_ref(), options),
        },
    };
    let mut judge = Judge::new(problem, solution, Findings::Fail);
    match &set {
        Some(set) => try_set(&mut judge, set, options),
        None => {
            for_format!(problem.format, search::search(&mut judge, given, options, destination))
        }
    }
}

fn open_set(folder: &Path, problem: Problem, options: &StressOptions) -> Result<TestSet> {
    // A program named `a.out` is no answer that lacks its input.
    let programs = named_files(&options.command);
    let is_program = |path: &Path| {
        let is_same = |program| same_file::is_same_file(program, path).unwrap_or(false);
        path.is_file() && programs.iter().any(is_same)
    };
    let mut tests = listing::list(folder)?;
    tests.retain(|test| test.has_input || !is_program(&test.entry.path));
    TestSet::of_files(tests, problem)
}

/// A test's verdict depends on the reading that suits the whole set, so the rows come at the end.
fn try_set(judge: &mut Judge, set: &TestSet, options: &StressOptions) -> Result<Exit> {
    // After Ctrl-C, the tests that were done are still shown.
    let _hold = interrupt::hold();
    let mut scoring = Scoring::new(set);
    scoring.stops_at_failure = options.fail_fast;
    let ran = scoring.run(judge);
    let notes = table::show_rows(&scoring.best, options)?;
    ran?;
    table::show_total(&scoring.best, set.tests().len(), &notes, options)
}

fn report_errors(
    path: &Path,
    errors: &[CompileError],
    set: Option<&TestSet>,
    options: &StressOptions,
) -> Result<Exit> {
    options.screen().show(|output| match set {
        Some(set) if options.json => table::write_unbuilt(set.tests().len(), output),
        _ => {
            let headline = format!("Building {} failed.", path.maybe_quote());
            write_verdict(&headline, Verdict::DoesNotCompile, output)
        }
    })?;
    say(CompileError::list(errors));
    Ok(Exit::Fault)
}
