//! Reads a test of a user's set, and checks the answers that are stored beside it.

use std::io::BufWriter;
use std::path::Path;

use decifra_core::{Format, cube::Walk};

use super::listing::TestFiles;
use crate::decode::Input;
use crate::judge::compare::{Case, Problem, Reading, other_walk, stored_difference, write_clean};
use crate::system::{Failure, InputFile, Result, Text, scratch};

pub struct StoredTest {
    pub case: Case,
    /// The walk of `cube` that its stored answer shows, unless that fits both.
    pub walk: Option<Walk>,
}

/// The answers are decifra's, so one beside the input that disagrees is a fault of the set.
pub fn load(problem: Problem, test: &TestFiles) -> Result<StoredTest> {
    let path = &test.entry.path;
    if !test.has_input {
        let what = if path.exists() { "an answer with no input" } else { "a broken link" };
        return Err(Failure::Trouble(format!("{} is {what}", path.display())));
    }
    let case = Case::load(problem, &mut Input::new(InputFile::open_regular(path)?))?;
    let mut walk = None;
    for answer in &test.answers {
        walk = check_answer(problem, &case, answer)?.or(walk);
    }
    Ok(StoredTest { case, walk })
}

/// Returns the walk that the answer at `path` shows, if it shows one.
fn check_answer(problem: Problem, case: &Case, path: &Path) -> Result<Option<Walk>> {
    let cannot_read = |error| Failure::reading(path.display(), error);
    let copy = scratch::file()?;
    match write_clean(InputFile::open_regular(path)?, &mut BufWriter::new(&copy)) {
        Err(error) if scratch::is_lack_of_room(&error) => return Err(scratch::failure(error)),
        written => written.map_err(cannot_read)?,
    }
    let stored = Text::from(copy);
    let difference_from =
        |case: &Case| stored_difference(problem.format, &case.answer, &stored).map_err(cannot_read);

    let other = other_walk(problem.walk);
    let fits_other_walk = problem.format == Format::Cube
        && difference_from(&Reading::Walk(other).apply(case)?)?.is_none();
    match difference_from(case)? {
        None if problem.format == Format::Cube && !fits_other_walk => Ok(Some(problem.walk)),
        None => Ok(None),
        Some(_) if fits_other_walk => Ok(Some(other)),
        Some(spot) => {
            let place = format!("{}:{}:{}", path.display(), spot.line + 1, spot.column + 1);
            Err(Failure::Trouble(format!("{place}: this is not decifra's answer")))
        }
    }
}
