//! `decifra stress`: runs a solution on generated inputs until it fails.
//!
//! `search` finds a failure, `reduce` makes its input small, and `finding` reports it. For each input,
//! `judge` compares what `solution` printed, while `watch` held it to its limits.

mod assumptions;
mod compare;
mod diagnosis;
mod excerpt;
mod finding;
mod given;
mod judge;
mod meter;
mod options;
mod reduce;
mod scratch;
mod screen;
mod search;
mod set;
mod shrink;
mod solution;
mod statistics;
mod system;
mod watch;

use std::io;
use std::path::Path;

use decifra_core::Format;
use decifra_core::cube::Walk;
use judge::Judge;
use meter::Usage;
pub use options::StressOptions;
use screen::Screen;
use search::{Discovery, show_progress};
use solution::Solution;

use super::generate::{cube::CubeInputs, inputs::Inputs, plang::PlangInputs, vm::VmInputs};
use crate::failure::{Failure, say};
use crate::interrupt;
use crate::save::Destination;

pub fn stress(args: &StressOptions, walk: Walk) -> Result<(), Failure> {
    let limits = Usage { time: args.time_limit, memory: u64::from(args.memory_limit) << 20 };
    let judge = Judge::new(args.format, walk, args.exact, Solution::new(&args.command, limits)?);
    if let Some(folder) = &args.set {
        return set::run_set(&judge, folder);
    }
    match args.format {
        Format::Vm => find_and_report::<VmInputs>(args, &judge),
        Format::Plang => find_and_report::<PlangInputs>(args, &judge),
        Format::Cube => find_and_report::<CubeInputs>(args, &judge),
        _ => unreachable!("the core has no other format"),
    }
}

fn find_and_report<I: Inputs>(args: &StressOptions, judge: &Judge) -> Result<(), Failure> {
    let destination = args.save.as_deref().map(Destination::open).transpose()?;
    // If the input is saved to standard output, nothing else may be mixed with it.
    let screen =
        if args.save.as_deref() == Some(Path::new("-")) { Screen::Stderr } else { Screen::Stdout };
    let outcome = match &args.input {
        Some(path) => search::given::<I>(judge, path),
        None => search::generated::<I>(judge, args),
    };
    show_progress("");
    let (mut finding, headline, recipe) = match outcome? {
        Discovery::Passed(statistics) => return screen.show(|output| statistics.write(output)),
        Discovery::Failed { finding, headline, recipe } => (finding, headline, recipe),
    };

    // From here on there is something to report and to save, even after Ctrl-C.
    let _hold = interrupt::hold();
    screen.show(|output| writeln!(output, "{headline}\nVerdict: {}", finding.cause(judge)))?;
    let reduced = if finding.recurs { reduce::reduce(&mut finding, recipe, judge) } else { Ok(()) };
    show_progress("");
    if reduced.is_err() {
        finding.history.push("Shrinking was cut short. This is the smallest input so far.".into());
    }
    let input = &finding.trial.case.input;
    let saved = destination.map_or(Ok(()), |place| {
        place.write(|file| io::copy(&mut scratch::reader(input)?, file).map(drop))
    });
    let shown = screen.show(|output| finding.write(judge, screen.is_coloured(), output));
    say(finding.summary(judge));
    let failures = [reduced, saved, shown].into_iter().filter_map(Result::err);
    Err(Failure::Reported(failures.map(Failure::report).fold(1, u8::max)))
}
