//! A job, and what a device should make of it.

use std::io::{self, Read};

use decifra_core::{Auto, CTRL_Z, Decoder, Format, Status, cube::Walk};

use crate::decode::tree;
use crate::system::Input;
use crate::system::input::{FeedError, check_rest};

/// A job is sent in pieces of this size. A receive queue of 16 bytes holds two.
pub const PIECE: usize = 8;

/// It may have to be sent again, so all of it is kept.
pub struct Job {
    /// The input, up to any Ctrl-Z.
    pub text: Vec<u8>,
    /// How many bytes of the answer each piece brings.
    pub outputs: Vec<u16>,
    pub answer: Vec<u8>,
    pub ending: Result<(), FeedError>,
}

impl Job {
    /// Where memory runs out, this fails. A vector that grows by itself would abort.
    pub fn read(input: &mut Input, format: Option<Format>, walk: Walk) -> io::Result<Self> {
        let mut text = Vec::new();
        input.bounded().read_to_end(&mut text)?;
        let length = text.iter().position(|&byte| byte == CTRL_Z).unwrap_or(text.len());
        let memory = &mut *tree();
        let mut decoder = Auto::new(memory, walk);
        format.inspect(|&format| decoder.reset_as(format));
        let mut job =
            Self { text: Vec::new(), outputs: Vec::new(), answer: Vec::new(), ending: Ok(()) };
        job.outputs.try_reserve_exact(length / PIECE + 2)?;
        // No byte of input brings more than 64 of output.
        let room = &mut [0; 64 * PIECE];
        for piece in text[..length].chunks(PIECE).chain([&[CTRL_Z][..]]) {
            let progress = decoder.decode(piece, room);
            job.answer.try_reserve(progress.written)?;
            job.answer.extend(&room[..progress.written]);
            job.outputs.push(progress.written as u16);
            job.ending = match progress.status {
                Status::Failed(error) => Err(FeedError::Fault(error)),
                Status::Done(end) => check_rest(end, &text[length..]),
                Status::NeedsInput | Status::NeedsRoom => Ok(()),
            };
        }
        text.truncate(length);
        Ok(Self { text, ..job })
    }

    /// The start of `output`, as far as that is the right answer.
    pub fn shared_start<'a>(&self, output: &'a [u8]) -> &'a [u8] {
        &output[..output.iter().zip(&self.answer).take_while(|(one, other)| one == other).count()]
    }
}
