//! Reads an input that the user gives.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::rc::Rc;

use decifra_core::io::RunError;

use super::judge::{Case, Judge};
use super::scratch;
use crate::decode;
use crate::decoders::with_decoder;
use crate::failure::Failure;
use crate::input::Input;

/// A pipe or a device may never end, so no more than this is taken from one.
const STREAM_MIB: u64 = 256;

/// Returns the input's name, and its case. A fault in the input is found as soon as it is read.
pub fn load(judge: &Judge, path: &Path) -> Result<(String, Rc<Case>), Failure> {
    let mut source = Input::open(path)?;
    let case = Case { input: scratch::with_text(b"")?, answer: scratch::with_text(b"")? };
    let most = if source.is_regular_file() { u64::MAX } else { STREAM_MIB << 20 };
    let mut tee = Tee { source: &mut source, copy: &case.input, left: most };
    let decoded = with_decoder(judge.format, judge.walk, |decoder| {
        decode::run(decoder, &mut tee, &case.answer)?;
        // The solution also gets what follows the end of the format.
        io::copy(&mut tee, &mut io::sink()).map_err(RunError::Read)
    });
    match decoded {
        Ok(_) => Ok((source.name, Rc::new(case))),
        Err(RunError::Read(error)) => Err(Failure::reading(&source.name, error)),
        Err(RunError::Write(error)) => Err(scratch::failure(error)),
        // Status 1 would blame the solution.
        Err(fault) => Err(Failure::Trouble(format!("{}:{fault}", source.name))),
    }
}

/// Keeps a copy of all that is read.
struct Tee<'a> {
    source: &'a mut Input,
    copy: &'a File,
    left: u64,
}

impl Read for Tee<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(room)?;
        self.left = self.left.checked_sub(count as u64).ok_or_else(|| {
            io::Error::other(format!(
                "an input of more than {STREAM_MIB} MiB must be a regular file"
            ))
        })?;
        self.copy.write_all(&room[..count]).map_err(|error| {
            io::Error::other(format!("cannot keep a copy in a temporary file: {error}"))
        })?;
        Ok(count)
    }
}
