//! The main job: one input through the core to standard output.

use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use decifra_core::cube::{Cube, Walk};
use decifra_core::vm::{Fenwick, Vm};
use decifra_core::{Decoder, Format, Progress, Status, plang::Plang};

use crate::system::input::{BUFFER, Buffer, FeedError, Taken, feed};
use crate::system::{Input, Output, Result};

pub fn decode(mut input: Input, named: Option<Format>, walk: Walk) -> Result<()> {
    let Some(format) = input.format(named)? else { return pass_blank(input) };
    let is_typed = input.is_terminal();
    let mut output = Output::new();
    let ran = with_decoder(format, walk, |decoder| run(decoder, &mut input, is_typed, &mut output));
    output.end_line_on_screen();
    ran.map_err(|stop| input.failure(stop))
}

/// Blank input has no format, but it too may have text after a Ctrl-Z.
pub fn pass_blank(mut input: Input) -> Result<()> {
    let is_typed = input.is_terminal();
    run(&mut Plang::new(), &mut input, is_typed, io::sink()).map_err(|stop| input.failure(stop))
}

pub fn with_decoder<T>(format: Format, walk: Walk, job: impl FnOnce(&mut dyn Decoder) -> T) -> T {
    match format {
        Format::Vm => job(&mut Vm::new(&mut *tree())),
        Format::Plang => job(&mut Plang::new()),
        Format::Cube => job(&mut Cube::new(walk)),
    }
}

/// The machine's memory. It is in `.bss`, so only the pages that a message touches cost anything.
pub fn tree() -> MutexGuard<'static, Fenwick> {
    static TREE: Mutex<Fenwick> = Mutex::new(Fenwick::new());
    TREE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Decodes all of `input`, and writes each answer before it waits for more.
pub fn run(
    decoder: &mut dyn Decoder,
    input: impl Read,
    is_typed: bool,
    mut output: impl Write,
) -> Result<(), FeedError> {
    static ROOM: Mutex<Buffer> = Mutex::new(Buffer([0; BUFFER]));
    let Buffer(room) = &mut *ROOM.lock().unwrap_or_else(PoisonError::into_inner);
    feed(input, is_typed, |block| {
        let mut read = 0;
        loop {
            let Progress { read: more, written, status } = decoder.decode(&block[read..], room);
            read += more;
            output.write_all(&room[..written])?;
            if status != Status::NeedsRoom {
                output.flush()?;
                return Ok(Taken { read, status, format_has_ended: decoder.format_has_ended() });
            }
        }
    })
}

/// Writes the output for an input that is known to have no fault.
pub fn answer(decoder: &mut dyn Decoder, input: impl Read, output: impl Write) -> io::Result<()> {
    Ok(run(decoder, input, false, output)?)
}
