//! Reads an input to its very end, a block at a time, for whatever parses it.

use std::io::{self, BufReader, Read};
use std::sync::{Mutex, PoisonError};
use std::{cell::Cell, iter, rc::Rc};

use decifra_core::{CTRL_Z, CleanBytes, Error, Place, Status, is_whitespace};

/// With a smaller buffer, the extra system calls slow `plang`. A larger one gains little.
pub const BUFFER: usize = 128 * 1024;

/// Aligned, so that the kernel's copies and the vector loads do not straddle cache lines.
#[repr(align(4096))]
pub struct Buffer(pub [u8; BUFFER]);

/// What a parser made of a block.
pub struct Taken {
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

/// This is for an input that was known to have no fault.
impl From<FeedError> for io::Error {
    fn from(stop: FeedError) -> Self {
        match stop {
            FeedError::Read(error) | FeedError::Write(error) => error,
            FeedError::Fault(_) | FeedError::AfterCtrlZ(_) => io::ErrorKind::InvalidData.into(),
        }
    }
}

/// Gives `take` each block, and then a Ctrl-Z for the end. It fails only if it cannot write.
///
/// If the input `is_typed`, it ends with the line that ends the format, since whoever types would
/// not expect to need a Ctrl-D there.
pub fn feed(
    mut input: impl Read,
    is_typed: bool,
    mut take: impl FnMut(&[u8]) -> io::Result<Taken>,
) -> Result<(), FeedError> {
    static BLOCK: Mutex<Buffer> = Mutex::new(Buffer([0; BUFFER]));
    let Buffer(buffer) = &mut *BLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let mut may_read = true;
    loop {
        let count = if may_read { input.read(buffer).map_err(FeedError::Read)? } else { 0 };
        let block = if count == 0 { &[CTRL_Z] } else { &buffer[..count] };
        let Taken { read, status, format_has_ended } = take(block).map_err(FeedError::Write)?;
        match status {
            Status::NeedsInput | Status::NeedsRoom => may_read = !(is_typed && format_has_ended),
            Status::Failed(error) => return Err(FeedError::Fault(error)),
            Status::Done(end) if count == 0 || is_typed => return check_rest(end, &block[read..]),
            Status::Done(end) => return check_rest(end, block[read..].chain(input)),
        }
    }
}

/// Checks the `rest` of an input, from the Ctrl-Z at its `end` on.
pub fn check_rest(end: Place, rest: impl Read) -> Result<(), FeedError> {
    let text = clean_bytes(rest).find(|it| !matches!(it, Ok((_, byte)) if is_blank(*byte)));
    let Some(text) = text else { return Ok(()) };
    let (Place { line, column }, _) = text.map_err(FeedError::Read)?;
    let column = if line == 1 { end.column + column - 1 } else { column };
    Err(FeedError::AfterCtrlZ(Place { line: end.line + line - 1, column }))
}

/// The bytes of `input` as every decoder sees them, each with its place, and then any error.
pub fn clean_bytes(input: impl Read) -> impl Iterator<Item = io::Result<(Place, u8)>> {
    let failure = Rc::new(Cell::new(None));
    let last = failure.clone();
    let keep = move |byte: io::Result<u8>| byte.map_err(|error| failure.set(Some(error))).ok();
    let bytes = CleanBytes::new(BufReader::new(input).bytes().map_while(keep));
    bytes.map(Ok).chain(iter::from_fn(move || last.take().map(Err)))
}

/// Returns true for a byte that may follow a Ctrl-Z.
pub fn is_blank(byte: u8) -> bool {
    is_whitespace(byte) || byte == CTRL_Z
}
