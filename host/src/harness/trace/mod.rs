//! `decifra trace`: shows how an input leads to its answer.

mod cube;
mod plang;
mod text;
mod vm;

pub use cube::DRAWN_SIDE;
use decifra_core::cube::Walk;
use vm::Detail;

use crate::decode::decode;
use crate::decoders::with_decoder;
use crate::failure::Failure;
use crate::format::Format;
use crate::input::Input;
use crate::output::Output;

pub fn trace(mut input: Input, named: Option<Format>, walk: Walk) -> Result<(), Failure> {
    let Some(format) = input.format(named)? else { return decode(input, None, walk) };
    let is_typed = input.is_terminal();
    // Programs may read the listing that `vm` has when no format is named, so it cannot grow.
    let detail = if named.is_some() { Detail::Full } else { Detail::Brief };
    let ran = Output::buffered(|output| {
        let explained = with_decoder(format, walk, |decoder| {
            text::read(&mut input, is_typed, decoder, |text| match format {
                Format::Vm => vm::trace(text, detail, output),
                Format::Plang => plang::trace(text, output),
                Format::Cube => cube::trace(text, walk, output),
            })
        });
        Ok(explained)
    })?;
    ran.map_err(|stop| input.failure(stop))
}
