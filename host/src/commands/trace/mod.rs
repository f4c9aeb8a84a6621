//! `decifra trace`: shows how an input leads to its answer.

mod cube;
mod plang;
mod vm;

use std::io::{self, Write};

use decifra_core::{Event, Events, Format, Place, Progress, cube::Walk, vm::Fenwick};

use super::options::FormatAndFiles;
use crate::decode::{Input, ParsedBlock, feed, pass_blank};
use crate::system::{Failure, Output, Result};

/// Puts one format's events into words.
trait Listing {
    fn add(&mut self, place: Place, event: Event, output: &mut impl Write) -> io::Result<()>;

    /// Writes what was kept for a later event, which will not come.
    fn finish(&mut self, _output: &mut impl Write) -> io::Result<()> {
        Ok(())
    }
}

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
            // The tree is too large for the stack, so it is set up in its place on the heap.
            let mut memory = Box::new_uninit();
            list(input, events, vm::VmListing::new(Fenwick::init(&mut memory)))
        }
        Format::Plang => list(input, events, plang::PlangListing::default()),
        Format::Cube => list(input, events, cube::CubeListing::default()),
    }
}

fn list(mut input: Input, mut events: Events, mut listing: impl Listing) -> Result<()> {
    let is_typed = input.file.is_terminal();
    Output::buffered(|output| {
        let fed = feed(&mut input.file, is_typed, |block| {
            let Progress { read, status, .. } =
                events.read(block, |place, event| listing.add(place, event, output))?;
            output.flush()?;
            Ok(ParsedBlock { read, status, format_has_ended: events.format_has_ended() })
        });
        listing.finish(output).map_err(Failure::writing)?;
        fed.map_err(|error| input.failure(error))
    })
}
