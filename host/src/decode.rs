//! The main job: one input through the core to standard output.

use std::io::{self, Read, Write};
use std::sync::{Mutex, PoisonError};

use decifra_core::cube::Walk;
use decifra_core::io::{Driver, RunError};
use decifra_core::{CTRL_Z, CleanBytes, Decoder, End, Place, is_whitespace};
use embedded_io_adapters::std::FromStd;

use crate::decoders::with_decoder;
use crate::failure::{Failure, say};
use crate::format::Format;
use crate::input::Input;
use crate::output::Output;

/// With a smaller buffer, the extra system calls slow `plang`. A larger one gains little.
const BUFFER: usize = 128 * 1024;

/// What may stand between the coordinates of `cube`, and after its last case.
pub const CUBE_PUNCTUATION: &[u8] = b",()";

/// Aligned, so that the kernel's copies and the vector loads do not straddle cache lines.
#[repr(align(4096))]
struct Buffers([u8; BUFFER], [u8; BUFFER]);

pub fn decode(mut input: Input, named: Option<Format>, walk: Walk) -> Result<(), Failure> {
    let Some(format) = input.format(named)? else { return Ok(()) };
    let mut output = Output::new();
    let ran = with_decoder(format, walk, |decoder| run(decoder, &mut input, &mut output));
    output.end_line_on_screen();
    conclude(input, format, ran)
}

/// Gives the fault or the warning, if any, for how a [`run`] ended.
pub fn conclude(mut input: Input, format: Format, ran: Ran) -> Result<(), Failure> {
    match ran {
        Ok(finish) => warn(input, format, &finish),
        Err(RunError::Fault(error)) => Err(input.fault(error)),
        Err(RunError::Read(error)) => Err(Failure::reading(&input.name, error)),
        Err(RunError::Write(error)) => Err(Failure::writing(error)),
        Err(other) => Err(Failure::Trouble(other.to_string())),
    }
}

pub type Ran = Result<Finish, RunError<io::Error, io::Error>>;

/// How and where an input without a fault ended, and what had been read past that.
pub struct Finish {
    pub end: End,
    pub place: Place,
    pub unread: Vec<u8>,
}

pub fn run(decoder: &mut dyn Decoder, reader: impl Read, writer: impl Write) -> Ran {
    static BUFFERS: Mutex<Buffers> = Mutex::new(Buffers([0; _], [0; _]));
    let Buffers(input, output) = &mut *BUFFERS.lock().unwrap_or_else(PoisonError::into_inner);
    let mut driver = Driver::new(input, output);
    let end = driver.run(decoder, &mut FromStd::new(reader), &mut FromStd::new(writer))?;
    Ok(Finish { end, place: decoder.place(), unread: driver.unread().to_vec() })
}

/// Writes the output for an input that is known to have no fault.
pub fn answer(decoder: &mut dyn Decoder, input: impl Read, output: impl Write) -> io::Result<()> {
    match run(decoder, input, output) {
        Ok(_) => Ok(()),
        Err(RunError::Read(error) | RunError::Write(error)) => Err(error),
        Err(other) => Err(io::Error::other(other)),
    }
}

/// Gives at most one warning about how the input ended. It never waits for more input.
fn warn(mut input: Input, format: Format, finish: &Finish) -> Result<(), Failure> {
    let warning = match format {
        _ if finish.end == End::NoFinalZero => {
            "the input ends without the final 0; if it has one, a count N is too large"
        }
        _ if is_rest_whitespace(&mut input, format, finish)? => return Ok(()),
        _ if finish.unread.first() == Some(&CTRL_Z) => {
            "ignored what follows Ctrl-Z (0x1A), which ends the input"
        }
        Format::Cube => "ignored what follows the last case; is the count of cases too small?",
        _ => "ignored what follows the final 0; if that 0 is not the last word, a count N is wrong",
    };
    say(format_args!("{}:{}: warning: {warning}", input.name, finish.place));
    Ok(())
}

/// Returns true for a byte that may follow the end of any input.
pub fn is_blank(byte: u8) -> bool {
    is_whitespace(byte) || byte == CTRL_Z
}

/// Looks at all the rest of a regular file, but at no more of a pipe than has been read.
fn is_rest_whitespace(input: &mut Input, format: Format, finish: &Finish) -> Result<bool, Failure> {
    let is_ignored =
        |(_, byte)| is_blank(byte) || (format == Format::Cube && CUBE_PUNCTUATION.contains(&byte));
    // The decoder may have stopped between the two bytes of a CR NUL, so the CR is put back.
    let line_end: &[u8] = if finish.place.column == 1 { b"\r" } else { b"" };
    if input.is_regular_file() {
        let read = [line_end, &finish.unread].concat();
        input.with_bytes(|rest, _| CleanBytes::new(read.into_iter().chain(rest)).all(is_ignored))
    } else {
        let read = [line_end, without_cut_character(&finish.unread)].concat();
        Ok(CleanBytes::new(read).all(is_ignored))
    }
}

/// A read from a pipe may end in the middle of a no-break space or a byte order mark.
fn without_cut_character(bytes: &[u8]) -> &[u8] {
    match bytes {
        [whole @ .., 0xC2 | 0xEF] | [whole @ .., 0xEF, 0xBB] => whole,
        _ => bytes,
    }
}
