//! `stress --set`: a solution on every test of a folder, as a judge would run it.

use std::io::BufReader;
use std::path::Path;
use std::rc::Rc;

use decifra_core::Format;

use super::options::StressOptions;
use super::table::Table;
use crate::judge::build::solution::named_files;
use crate::judge::compare::{Case, Judge, Problem, Trial, clean_copy, stored_difference};
use crate::judge::inputs::test_set::{self, Test};
use crate::system::failure::{Exit, Failure, say};
use crate::system::input::Input;

pub fn try_set(
    judge: &Judge,
    mut tests: Vec<Test>,
    options: &StressOptions,
) -> Result<Exit, Failure> {
    // A program named `a.out` is no answer.
    let programs = named_files(&options.command);
    let is_program = |test: &Test| {
        programs.iter().any(|it| same_file::is_same_file(it, &test.entry.path).unwrap_or(false))
    };
    tests.retain(|test| test.has_input || !test.entry.path.is_file() || !is_program(test));

    let mut table = Table::new(&tests, options);
    for test in &tests {
        let counted = match load(judge.problem, test) {
            Ok(case) => try_test(judge, &case, &test.entry.name)?,
            Err(flaw) => Err(flaw),
        };
        match counted {
            Ok(trial) => {
                table.add(test, &trial, judge)?;
                if options.fail_fast && trial.is_real_failure() {
                    break;
                }
            }
            Err(flaw) => {
                say(&flaw);
                table.add_faulty(test, flaw.to_string())?;
            }
        }
    }
    table.finish()
}

pub fn list(folder: &Path) -> Result<Vec<Test>, Failure> {
    let tests = test_set::list(folder)?;
    if !tests.iter().any(|test| test.has_input) {
        return Err(Failure::Trouble(format!("{} has no .in files", folder.display())));
    }
    Ok(tests)
}

/// The inner error is why the test does not count: it breaks the statement, so a right solution may
/// fail on it too.
pub fn try_test(
    judge: &Judge,
    case: &Rc<Case>,
    name: &str,
) -> Result<Result<Trial, Failure>, Failure> {
    let trial = judge.try_and_confirm(case)?;
    Ok(match &case.breach {
        Some(breach) if trial.is_real_failure() => Err(Failure::Trouble(format!(
            "the solution fails on {name}, but that breaks the statement at {breach}"
        ))),
        _ => Ok(trial),
    })
}

/// The answers are decifra's, so one beside the input that disagrees is a fault of the set.
pub fn load(problem: Problem, test: &Test) -> Result<Rc<Case>, Failure> {
    let path = &test.entry.path;
    if !test.has_input {
        let flaw = if path.exists() { "an answer with no input" } else { "a broken link" };
        return Err(Failure::Trouble(format!("{} is {flaw}", path.display())));
    }
    let case = Case::load(problem, &mut Input::open_regular(path)?)?;
    for path in &test.answers {
        let reading = |error| Failure::reading(path.display(), error);
        let stored = clean_copy(BufReader::new(Input::open_regular(path)?)).map_err(reading)?;
        let difference =
            |case: &Case| stored_difference(problem.format, &case.answer, &stored).map_err(reading);
        let Some(spot) = difference(&case)? else { continue };
        // A set of `cube` serves for either walk.
        if problem.format != Format::Cube
            || difference(&problem.other_walk().apply(&case)?)?.is_some()
        {
            let place = format!("{}:{}:{}", path.display(), spot.line + 1, spot.column + 1);
            return Err(Failure::Trouble(format!("{place}: this is not decifra's answer")));
        }
    }
    Ok(case)
}
