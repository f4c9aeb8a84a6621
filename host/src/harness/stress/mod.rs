//! `decifra stress`: runs a solution on one input after another, and says what it gets wrong.
//!
//! `search` stops at the first failure, and `mark` goes through a test set. Both use these, each of
//! which needs only those above it:
//!
//! - `run` starts the solution, and holds it to its limits.
//! - `judge` gives a run its verdict.
//! - `shrink` makes a failing input small.
//! - `report` shows verdicts.

mod judge;
mod mark;
mod options;
mod report;
mod run;
mod scratch;
mod screen;
mod search;
mod shrink;

use decifra_core::cube::Walk;
use judge::Judge;
pub use options::StressOptions;
use run::{Limits, Solution};

use super::items::{CubeItem, PlangItem, VmItem};
use crate::failure::{Exit, Failure};
use decifra_core::Format;

pub fn stress(args: &StressOptions, walk: Walk) -> Result<Exit, Failure> {
    let limits = Limits { time: args.time_limit, memory: u64::from(args.memory_limit) << 20 };
    let judge = Judge::new(args.format, walk, args.exact, Solution::new(&args.command, limits)?);
    match (&args.set, args.format) {
        (Some(folder), _) => mark::mark(&judge, folder, args),
        (None, Format::Vm) => search::search::<VmItem>(&judge, args),
        (None, Format::Plang) => search::search::<PlangItem>(&judge, args),
        (None, Format::Cube) => search::search::<CubeItem>(&judge, args),
    }
}
