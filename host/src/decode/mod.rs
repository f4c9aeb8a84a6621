//! The main job: one input through the core to standard output.
//!
//! An `input` knows its format and words its faults, and `feed` reads it to its very end.

mod buffer;
mod clean;
mod feed;
mod input;
mod tree;

use std::io::{self, Read, Write};

use buffer::Buffer;
pub use clean::clean_bytes;
use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::Vm;
use decifra_core::{Decoder, Format, Progress, Status, plang::Plang};
pub use feed::{FeedError, ParsedBlock, check_rest, feed, is_blank};
pub use input::Input;
pub use tree::tree;

use crate::system::{Output, Result};

pub fn decode(mut input: Input, named: Option<Format>, walk: Walk) -> Result<()> {
    let Some(format) = input.format(named)? else { return pass_blank(input) };
    if format == Format::Vm && input.file.starts_with_at_least(tree::LONG_INPUT)? {
        tree::expect_many_cells();
    }
    let is_typed = input.file.is_terminal();
    let mut output = Output::new();
    let ran =
        with_decoder(format, walk, |decoder| run(decoder, &mut input.file, is_typed, &mut output));
    output.end_line_on_screen();
    ran.map_err(|error| input.failure(error))
}

/// Blank input has no format, but it too may have text after a Ctrl-Z.
pub fn pass_blank(mut input: Input) -> Result<()> {
    let is_typed = input.file.is_terminal();
    let ran = run(&mut Plang::new(), &mut input.file, is_typed, io::sink());
    ran.map_err(|error| input.failure(error))
}

pub fn with_decoder<T>(format: Format, walk: Walk, job: impl FnOnce(&mut dyn Decoder) -> T) -> T {
    match format {
        Format::Vm => job(&mut Vm::new(&mut tree().cells)),
        Format::Plang => job(&mut Plang::new()),
        Format::Cube => job(&mut Cube::new(walk)),
    }
}

/// Decodes all of `input`, and writes each answer before it waits for more.
pub fn run(
    decoder: &mut dyn Decoder,
    input: impl Read,
    is_typed: bool,
    mut output: impl Write,
) -> Result<(), FeedError> {
    let mut buffer = Buffer::new();
    let room = buffer.room();
    feed(input, is_typed, |block| {
        let mut read = 0;
        loop {
            let Progress { read: newly_read, written, status } =
                decoder.decode(&block[read..], room);
            read += newly_read;
            output.write_all(&room[..written])?;
            if status != Status::NeedsRoom {
                output.flush()?;
                return Ok(ParsedBlock {
                    read,
                    status,
                    format_has_ended: decoder.format_has_ended(),
                });
            }
        }
    })
}

/// Writes the output for an input that is known to have no fault.
pub fn answer(decoder: &mut dyn Decoder, input: impl Read, output: impl Write) -> io::Result<()> {
    run(decoder, input, false, output).map_err(FeedError::into_io_error)
}
