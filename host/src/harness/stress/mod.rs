//! `decifra stress`: runs a solution on generated inputs until it fails.

mod compare;
mod diagnosis;
mod excerpt;
mod judge;
mod report;
mod scratch;
mod search;
mod shrink;
mod solution;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
mod usage;

use std::io::{self, Read, Write};
use std::path::Path;

use decifra_core::cube::Walk;
use judge::Judge;
use search::{Outcome, show_progress};
use solution::Solution;
use usage::Usage;

use super::generate::{cube::Cube, inputs::Inputs, plang::Plang, vm::Vm};
use crate::args::Stress;
use crate::decode;
use crate::failure::{Failure, standard_error};
use crate::format::Format;
use crate::input::Input;
use crate::output::Output;
use crate::save::Destination;

pub fn stress(args: &Stress, walk: Walk) -> Result<(), Failure> {
    let destination = args.save.as_deref().map(Destination::open).transpose()?;
    let limits = Usage { time: args.time_limit, memory: u64::from(args.memory_limit) << 20 };
    let judge = Judge::new(args.format, walk, Solution::new(&args.command, limits)?);
    let outcome = match args.format {
        Format::Vm => search::<Vm>(args, &judge),
        Format::Plang => search::<Plang>(args, &judge),
        Format::Cube => search::<Cube>(args, &judge),
    };
    show_progress("");
    // If the input is saved to standard output, nothing else may be mixed with it.
    let show = |write: &dyn Fn(&mut dyn Write) -> io::Result<()>| match args.save.as_deref() {
        Some(path) if path == Path::new("-") => {
            write(&mut standard_error()).map_err(Failure::writing)
        }
        _ => Output::buffered(|output| write(output).map_err(Failure::writing)),
    };
    let finding = match outcome? {
        Outcome::Failed(finding) => finding,
        Outcome::Passed(statistics) => {
            let runs = if args.input.is_some() { 1 } else { args.runs };
            return show(&|output| statistics.write(args.format, runs, output));
        }
    };
    let input = scratch::read(&finding.trial.input)?;
    let saved = destination.map_or(Ok(()), |place| place.write(|file| file.write_all(&input)));
    for done in [show(&|output| finding.write(&input, output)), saved] {
        // The status is the verdict, whether or not anyone reads all of the report.
        if !matches!(done, Err(Failure::ClosedPipe)) {
            done?;
        }
    }
    Err(Failure::Fault(finding.summary(&judge)))
}

fn search<I: Inputs>(args: &Stress, judge: &Judge) -> Result<Outcome, Failure> {
    let Some(path) = &args.input else {
        return search::generated::<I>(judge, args.seed, args.runs);
    };
    let (mut input, mut text) = (Input::open(path)?, Vec::new());
    input.read_to_end(&mut text).map_err(|error| Failure::reading(&input.name, error))?;
    let decoded = judge
        .format
        .with_decoder(judge.walk, |decoder| decode::run(decoder, &text[..], io::sink()));
    match decoded {
        // Status 1 would blame the solution.
        Err(fault) => Err(Failure::Trouble(format!("{}:{fault}", input.name))),
        Ok(_) => search::given::<I>(judge, &input.name, &text),
    }
}
