//! `decifra trace`: shows how an input leads to its answer.

mod cube;
mod listing;
mod plang;
mod vm;

use std::io::Write;

use decifra_core::{Events, Format, Progress, cube::Walk, vm::Fenwick};
use listing::Listing;

use super::options::FormatAndFiles;
use crate::decode::pass_blank;
use crate::system::input::{Taken, feed};
use crate::system::{Failure, Input, Output, Result};

pub fn trace(options: FormatAndFiles, walk: Walk) -> Result<()> {
    let (format, files) = options.split()?;
    for path in files.paths() {
        trace_one(Input::open(path)?, format, walk)?;
    }
    Ok(())
}

fn trace_one(mut input: Input, named: Option<Format>, walk: Walk) -> Result<()> {
    let Some(format) = input.format(named)? else { return pass_blank(input) };
    let events = Events::new(format, walk);
    match format {
        Format::Vm => {
            list(input, events, vm::VmListing::new(Fenwick::init(&mut Box::new_uninit())))
        }
        Format::Plang => list(input, events, plang::PlangListing::default()),
        Format::Cube => list(input, events, cube::CubeListing(None)),
    }
}

fn list(mut input: Input, mut events: Events, mut listing: impl Listing) -> Result<()> {
    let is_typed = input.is_terminal();
    Output::buffered(|output| {
        let fed = feed(&mut input, is_typed, |block| {
            let Progress { read, status, .. } =
                events.read(block, |place, event| listing.add(place, event, output))?;
            output.flush()?;
            Ok(Taken { read, status, format_has_ended: events.format_has_ended() })
        });
        listing.finish(output).map_err(Failure::writing)?;
        fed.map_err(|stop| input.failure(stop))
    })
}
