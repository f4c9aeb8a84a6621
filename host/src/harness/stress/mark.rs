//! `stress --set`: a solution on every input of a folder, as a judge would run it.

use std::fs::File;
use std::path::Path;
use std::rc::Rc;

use super::judge::{Case, Judge, stored_difference};
use super::options::StressOptions;
use super::report::Table;
use crate::failure::{Exit, Failure};
use crate::harness::test_set;

pub fn mark(judge: &Judge, folder: &Path, options: &StressOptions) -> Result<Exit, Failure> {
    let tests = test_set::list(folder)?;
    if tests.is_empty() {
        return Err(Failure::Trouble(format!("{} has no .in files", folder.display())));
    }
    let mut table = Table::new(&tests, options);
    for test in &tests {
        match load(judge, &test.path) {
            Ok(case) => {
                let trial = judge.try_and_confirm(&case)?;
                table.add(test, &trial, judge)?;
                if options.fail_fast && !trial.has_passed() {
                    break;
                }
            }
            Err(fault) => {
                fault.report();
                table.add_faulty(test, &fault)?;
            }
        }
    }
    table.finish()
}

/// The answers are decifra's, so one beside the input that disagrees is a fault of the set.
fn load(judge: &Judge, input: &Path) -> Result<Rc<Case>, Failure> {
    let (_, case) = Case::load(judge.format, judge.walk, input)?;
    let paths = ["out", "ans"].map(|extension| input.with_extension(extension));
    for path in paths.iter().filter(|path| path.exists()) {
        let difference = File::open(path)
            .and_then(|stored| stored_difference(judge.format, &case.answer, &stored))
            .map_err(|error| Failure::reading(path.display(), error))?;
        if let Some(spot) = difference {
            let place = format!("{}:{}:{}", path.display(), spot.line + 1, spot.column + 1);
            return Err(Failure::Trouble(format!("{place}: this is not decifra's answer")));
        }
    }
    Ok(case)
}
