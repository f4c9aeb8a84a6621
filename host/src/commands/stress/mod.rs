//! `decifra stress`: runs one solution on input after input, and says what it gets wrong.
//!
//! `search` stops at the first failure, and `set` goes through a folder of tests.

mod options;
mod passed;
mod saving;
mod search;
mod set;
mod table;

use std::path::Path;

use decifra_core::cube::Walk;
pub use options::StressOptions;
use os_display::Quotable;

use crate::judge::compare::{Findings, Judge, Verdict};
use crate::judge::compile::{Solution, Sources};
use crate::judge::inputs::items::for_format;
use crate::judge::inputs::test_set;
use crate::judge::report::write_verdict;
use crate::judge::run::Runner;
use crate::system::{Exit, Failure, Result};

pub fn stress(options: &StressOptions, walk: Walk) -> Result<Exit> {
    let (problem, limits) = options.judging.resolve(walk);
    let runner = Runner::start()?;
    let destination =
        options.save.as_deref().map(|path| saving::open(path, options)).transpose()?;
    let tests = options.set.as_deref().map(test_set::list).transpose()?;
    let solution = match &options.source {
        None => Solution::command(&options.command, limits, &runner),
        Some(path) => Solution::build(&one_program(path)?, limits, &runner),
    };
    if let (Err(Failure::Fault(_)), Some(path)) = (&solution, &options.source) {
        let headline = format!("Building {} failed.", path.maybe_quote());
        options.screen().show(|output| match options.json {
            true => table::write_unbuilt(tests.as_ref().map_or(0, Vec::len), output),
            false => write_verdict(&headline, Verdict::DoesNotCompile, output),
        })?;
    }
    let judge = &mut Judge::new(problem, solution?, Findings::Fail);
    match tests {
        Some(tests) => set::try_set(judge, tests, options),
        None => for_format!(problem.format, search::search(judge, options, destination)),
    }
}

fn one_program(path: &Path) -> Result<Sources> {
    if !path.is_dir() {
        return Sources::of_file(path);
    }
    let mut programs = Sources::in_folder(path)?;
    if programs.len() > 1 {
        let names: Vec<_> = programs.iter().map(|program| &*program.files[0].name).collect();
        let cause = format!("{} has several programs: {}", path.display(), names.join(", "));
        return Err(Failure::Trouble(cause));
    }
    Ok(programs.remove(0))
}
