//! `stress --set`: a solution on every test of a folder, as a judge would run it.

use super::options::StressOptions;
use super::table::Table;
use crate::judge::compare::{Judge, Verdict, load_test, try_test};
use crate::judge::compile::named_files;
use crate::judge::inputs::test_set::Test;
use crate::system::{Exit, Result};

pub fn try_set(judge: &mut Judge, mut tests: Vec<Test>, options: &StressOptions) -> Result<Exit> {
    // A program named `a.out` is no answer.
    let programs = named_files(&options.command);
    let is_program = |test: &Test| {
        programs.iter().any(|it| same_file::is_same_file(it, &test.entry.path).unwrap_or(false))
    };
    tests.retain(|test| test.has_input || !test.entry.path.is_file() || !is_program(test));

    let mut table = Table::new(&tests, options);
    for test in &tests {
        let trial = match load_test(judge.problem, test) {
            Ok(case) => try_test(judge, &case, &test.entry.name)?,
            Err(flaw) => {
                table.add_faulty(test, flaw.to_string())?;
                continue;
            }
        };
        match trial.verdict {
            Verdict::NotRun => table.add_faulty(test, trial.why)?,
            _ => table.add(test, &trial, judge)?,
        }
        if options.fail_fast && trial.verdict.is_failure() {
            break;
        }
    }
    table.finish()
}
