//! `decifra stress` and `mark`: run solutions on one input after another, and say what they get wrong.
//!
//! `search` stops at the first failure, `set` goes through a test set, and `class` does that for
//! many solutions. They use these, each of which needs only those above it:
//!
//! - `run` starts a program, and holds it to its limits.
//! - `solution` builds a source file of some `language`.
//! - `judge` gives a run its verdict.
//! - `shrink` makes a failing input small.
//! - `report` shows verdicts.

pub mod options;
mod passed;
mod search;
pub mod set;
mod table;

use std::path::Path;

use crate::judge::build::solution::{CompileError, DOES_NOT_COMPILE, Solution, named_files};
use crate::judge::compare::Judge;
use crate::judge::report::write_verdict;
use crate::judge::run::Runner;
use crate::system::screen;
use decifra_core::Format;
pub use options::{MarkOptions, StressOptions};
use os_display::Quotable;

use super::options::WalkOption;
use crate::judge::inputs::items::{CubeItem, PlangItem, VmItem};
use crate::system::failure::{Exit, Failure, say};
use crate::system::save::{Destination, protect, protect_streams};

pub fn stress(args: &StressOptions, walk: WalkOption) -> Result<Exit, Failure> {
    let runner = Runner::start()?;
    let destination = args.save.as_deref().map(|path| open_to_save(path, args)).transpose()?;
    let tests = args.set.as_deref().map(set::list).transpose()?;
    let limits = args.judging.limits();
    let solution = match &args.source {
        None => Solution::command(&args.command, limits)?,
        Some(source) => match Solution::build(source, limits, &runner)? {
            Ok(solution) => solution,
            Err(error) => {
                return does_not_compile(source, &error, tests.map_or(0, |it| it.len()), args);
            }
        },
    };
    let judge = Judge::new(args.judging.problem(walk), solution, runner.into());
    let exit = match (tests, judge.problem.format) {
        (Some(tests), _) => set::try_set(&judge, tests, args),
        (None, Format::Vm) => search::search::<VmItem>(&judge, args, destination),
        (None, Format::Plang) => search::search::<PlangItem>(&judge, args, destination),
        (None, Format::Cube) => search::search::<CubeItem>(&judge, args, destination),
    };
    screen::end_progress();
    exit
}

fn open_to_save(path: &Path, args: &StressOptions) -> Result<Destination, Failure> {
    if path != Path::new("-") {
        protect(path, &args.input, "the input")?;
        protect(
            path,
            named_files(&args.command).iter().chain(&args.source),
            "a part of the solution",
        )?;
        protect_streams(path)?;
    }
    Destination::open(path)
}

fn does_not_compile(
    source: &Path,
    CompileError(why): &CompileError,
    total: usize,
    args: &StressOptions,
) -> Result<Exit, Failure> {
    let total = serde_json::json!({"passed": 0, "other_reading": 0, "total": total, "verdict": DOES_NOT_COMPILE});
    args.screen().show(|output| match args.json {
        true => writeln!(output, "{total}"),
        false => write_verdict(
            &format!("Building {} failed.", source.maybe_quote()),
            DOES_NOT_COMPILE,
            output,
        ),
    })?;
    say(why);
    Ok(Exit::Fault)
}
