//! A test of a user's set, which may itself be at fault.

use std::io::BufWriter;

use decifra_core::Format;

use super::case::{Case, Problem, write_clean};
use super::difference::stored_difference;
use super::judge::Judge;
use super::reading::Reading;
use super::trial::Trial;
use super::verdict::Verdict;
use crate::judge::inputs::test_set::Test;
use crate::system::{Failure, Input, Result, Text, scratch};

/// The answers are decifra's, so one beside the input that disagrees is a fault of the set.
pub fn load_test(problem: Problem, test: &Test) -> Result<Case> {
    let path = &test.entry.path;
    if !test.has_input {
        let flaw = if path.exists() { "an answer with no input" } else { "a broken link" };
        return Err(Failure::Trouble(format!("{} is {flaw}", path.display())));
    }
    let case = Case::load(problem, &mut Input::open_regular(path)?)?;
    for path in &test.answers {
        let reading = |error| Failure::reading(path.display(), error);
        let copy = scratch::file()?;
        write_clean(Input::open_regular(path)?, &mut BufWriter::new(&copy)).map_err(reading)?;
        let stored = Text::from(copy);
        let difference =
            |case: &Case| stored_difference(problem.format, &case.answer, &stored).map_err(reading);
        let Some(spot) = difference(&case)? else { continue };
        // A set of `cube` serves for either walk.
        if problem.format != Format::Cube
            || difference(&Reading::other_walk(problem).apply(&case)?)?.is_some()
        {
            let place = format!("{}:{}:{}", path.display(), spot.line + 1, spot.column + 1);
            return Err(Failure::Trouble(format!("{place}: this is not decifra's answer")));
        }
    }
    Ok(case)
}

/// A failure does not count on a test that breaks the statement, since a right solution may fail
/// on it too.
pub fn try_test(judge: &mut Judge, case: &Case, name: &str) -> Result<Trial> {
    let mut trial = judge.try_case(case)?;
    if let Some(breach) = case.breach.as_ref().filter(|_| trial.verdict.is_failure()) {
        trial.verdict = Verdict::NotRun;
        trial.why =
            format!("the solution fails on {name}, but that breaks the statement at {breach}");
    }
    Ok(trial)
}
