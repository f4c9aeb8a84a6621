//! A job, and what a device should make of it.

use std::io::{self, Read};

use decifra_core::{Auto, CTRL_Z, Decoder, Format, OutcomeKind, Status, cube::Walk};

use crate::decode::{FeedError, check_rest, tree};
use crate::system::InputFile;

/// A job is sent in pieces of this size. A receive queue of 16 bytes holds two.
pub const PIECE: usize = 8;
/// No byte of input brings more bytes of output than this.
const MOST_OUTPUT_FOR_A_BYTE: usize = 64;

/// How a device is set up.
#[derive(Clone, Copy)]
pub struct Setup {
    /// There is none if it detects the format.
    pub format: Option<Format>,
    pub walk: Walk,
}

/// It may have to be sent again, so all of it is kept.
pub struct Job {
    /// The input, up to any Ctrl-Z.
    pub text: Vec<u8>,
    pub expected: Decoded,
}

/// What a right device makes of a job.
pub struct Decoded {
    pub answer: Vec<u8>,
    /// How many bytes of the answer each piece brings.
    pub output_of_each_piece: Vec<u16>,
    pub ending: Result<(), FeedError>,
}

impl Job {
    pub fn read(input: &mut InputFile, setup: Setup) -> io::Result<Self> {
        let mut text = Vec::new();
        input.bound();
        input.read_to_end(&mut text)?;
        let length = text.iter().position(|&byte| byte == CTRL_Z).unwrap_or(text.len());
        let expected = decode(&text[..length], &text[length..], setup)?;
        text.truncate(length);
        Ok(Self { text, expected })
    }

    /// What a device with another `setup` would make of the job.
    pub fn decoded_by(&self, setup: Setup) -> io::Result<Decoded> {
        decode(&self.text, &[], setup)
    }

    /// How many bytes at the start of `output` are those of the right answer.
    pub fn right_bytes(&self, output: &[u8]) -> usize {
        output.iter().zip(&self.expected.answer).take_while(|(one, other)| one == other).count()
    }
}

impl Decoded {
    /// Text after a Ctrl-Z is not sent, so the device cannot find that fault.
    pub fn outcome(&self) -> OutcomeKind {
        match self.ending {
            Err(FeedError::Fault(_)) => OutcomeKind::Fault,
            _ => OutcomeKind::Ok,
        }
    }
}

/// The `rest` of the input starts at its Ctrl-Z. Room is reserved by calls that can fail, since a
/// vector that grows by itself aborts the command where memory runs out.
fn decode(text: &[u8], rest: &[u8], setup: Setup) -> io::Result<Decoded> {
    let memory = &mut tree().cells;
    let mut decoder = Auto::new(memory, setup.walk);
    if let Some(format) = setup.format {
        decoder.reset_as(format);
    }
    let mut decoded =
        Decoded { answer: Vec::new(), output_of_each_piece: Vec::new(), ending: Ok(()) };
    decoded.output_of_each_piece.try_reserve_exact(text.len().div_ceil(PIECE) + 1)?;
    let mut room = [0; MOST_OUTPUT_FOR_A_BYTE * PIECE];
    for piece in text.chunks(PIECE).chain([&[CTRL_Z][..]]) {
        let progress = decoder.decode(piece, &mut room);
        decoded.answer.try_reserve(progress.written)?;
        decoded.answer.extend(&room[..progress.written]);
        decoded.output_of_each_piece.push(progress.written as u16);
        decoded.ending = match progress.status {
            Status::Failed(error) => Err(FeedError::Fault(error)),
            Status::Done(end) => check_rest(end, rest),
            Status::NeedsInput | Status::NeedsRoom => Ok(()),
        };
    }
    Ok(decoded)
}
