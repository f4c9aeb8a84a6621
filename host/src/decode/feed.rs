//! Reads an input to its very end, a block at a time, for whatever parses it.

use std::io::{self, Read};

use decifra_core::{CTRL_Z, Error, Place, Status, is_whitespace};

use super::buffer::Buffer;
use super::clean::clean_bytes;

/// What a parser made of a block.
pub struct ParsedBlock {
    pub read: usize,
    pub status: Status,
    pub format_has_ended: bool,
}

/// Why an input was not decoded to its end.
#[derive(Debug)]
pub enum FeedError {
    Fault(Error),
    /// There is text at this place, after the Ctrl-Z that ended the input.
    AfterCtrlZ(Place),
    Read(io::Error),
    Write(io::Error),
}

impl FeedError {
    /// This is for an input that was known to have no fault.
    pub fn into_io_error(self) -> io::Error {
        match self {
            Self::Read(error) | Self::Write(error) => error,
            Self::Fault(_) | Self::AfterCtrlZ(_) => io::ErrorKind::InvalidData.into(),
        }
    }
}

/// Gives `take` each block, and then a Ctrl-Z for the end. `take` fails only if it cannot write.
///
/// If the input `is_typed`, it ends with the line that ends the format, since whoever types would
/// not expect to need a Ctrl-D there.
pub fn feed(
    mut input: impl Read,
    is_typed: bool,
    mut take: impl FnMut(&[u8]) -> io::Result<ParsedBlock>,
) -> Result<(), FeedError> {
    let mut buffer = Buffer::new();
    let room = buffer.room();
    let mut expects_more = true;
    loop {
        let count = if expects_more { input.read(room).map_err(FeedError::Read)? } else { 0 };
        let has_ended = count == 0;
        let block = if has_ended { &[CTRL_Z] } else { &room[..count] };
        let ParsedBlock { read, status, format_has_ended } =
            take(block).map_err(FeedError::Write)?;
        match status {
            Status::NeedsInput | Status::NeedsRoom => {
                expects_more = !(is_typed && format_has_ended)
            }
            Status::Failed(error) => return Err(FeedError::Fault(error)),
            Status::Done(end) if has_ended || is_typed => return check_rest(end, &block[read..]),
            Status::Done(end) => return check_rest(end, block[read..].chain(input)),
        }
    }
}

/// Checks the `rest` of an input, from the Ctrl-Z at its `end` on.
pub fn check_rest(end: Place, rest: impl Read) -> Result<(), FeedError> {
    for next in clean_bytes(rest) {
        let (within_rest, byte) = next.map_err(FeedError::Read)?;
        if !is_blank(byte) {
            let line = end.line + within_rest.line - 1;
            let columns_before = if within_rest.line == 1 { end.column - 1 } else { 0 };
            let column = columns_before + within_rest.column;
            return Err(FeedError::AfterCtrlZ(Place { line, column }));
        }
    }
    Ok(())
}

/// Returns true for a byte that may follow a Ctrl-Z.
pub fn is_blank(byte: u8) -> bool {
    is_whitespace(byte) || byte == CTRL_Z
}
