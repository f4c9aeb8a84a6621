//! The main job: one input through the core to standard output.

use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};

use decifra_core::cube::Walk;
use decifra_core::{Decoder, Progress, Status};

use crate::decoders::with_decoder;
use crate::failure::Failure;
use crate::feed::{BUFFER, Buffer, Stop, Taken, feed};
use crate::format::Format;
use crate::input::Input;
use crate::output::Output;

pub fn decode(mut input: Input, named: Option<Format>, walk: Walk) -> Result<(), Failure> {
    let format = input.format(named)?;
    let is_typed = input.is_terminal();
    let mut output = Output::new();
    // Blank input has no format, but it too must be read past any Ctrl-Z.
    let ran = match format {
        Some(format) => with_decoder(format, walk, |it| run(it, &mut input, is_typed, &mut output)),
        None => with_decoder(Format::Plang, walk, |it| run(it, &mut input, is_typed, io::sink())),
    };
    output.end_line_on_screen();
    ran.map_err(|stop| input.failure(stop))
}

/// Decodes all of `input`, and writes each answer before it waits for more.
pub fn run(
    decoder: &mut dyn Decoder,
    input: impl Read,
    is_typed: bool,
    mut output: impl Write,
) -> Result<(), Stop> {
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
    run(decoder, input, false, output).map_err(|stop| match stop {
        Stop::Read(error) | Stop::Write(error) => error,
        Stop::Fault(error) => io::Error::other(error),
        Stop::AfterCtrlZ(_) => io::ErrorKind::InvalidData.into(),
    })
}
