//! An input and its answer.

use std::fs::File;
use std::io::{self, BufRead, BufWriter, Read, Write};
use std::rc::Rc;

use decifra_core::{CTRL_Z, CleanBytes, Decoder, Format};

use super::Problem;
use crate::decode;
use crate::decoders::with_decoder;
use crate::judge::inputs::statement::breach;
use crate::system::failure::Failure;
use crate::system::input::Input;
use crate::system::input::feed::Stop;
use crate::system::scratch::{self, reader, size};

/// What a solution may print beyond twice the answer before it is stopped.
const SLACK: u64 = 1 << 20;

pub struct Case {
    pub input: File,
    pub answer: File,
    /// Where and how the input breaks the statement, if it does.
    pub breach: Option<String>,
}

impl Case {
    /// The case for an `input` that is known to follow the statement.
    pub fn new(Problem { format, walk, .. }: Problem, input: File) -> Result<Rc<Self>, Failure> {
        let answer = with_decoder(format, walk, |decoder| answer_of(decoder, &input))?;
        Ok(Rc::new(Self { input, answer, breach: None }))
    }

    /// Reads an input that the user gives. A fault in it is found as soon as it is read.
    pub fn load(
        Problem { format, walk, .. }: Problem,
        source: &mut Input,
    ) -> Result<Rc<Self>, Failure> {
        let mut input = scratch::with_text(b"")?;
        let answer = scratch::with_text(b"")?;
        let is_typed = source.is_terminal();
        let tee = Tee { source: source.bounded(), copy: &input };
        let ran = with_decoder(format, walk, |it| decode::run(it, tee, is_typed, &answer));
        ran.map_err(|stop| match stop {
            Stop::Write(error) => scratch::failure(error),
            // Status 1 would blame the solution.
            stop => Failure::Trouble(source.failure(stop).to_string()),
        })?;
        let mut breach = breach_of(format, &input)?;
        // How a file was saved is no part of the problem, so a solution gets it clean.
        if breach.is_some() {
            input =
                clean_copy(reader(&input).map_err(scratch::failure)?).map_err(scratch::failure)?;
            breach = breach_of(format, &input)?;
        }
        Ok(Rc::new(Self { input, answer, breach }))
    }

    pub fn output_limit(&self) -> u64 {
        2 * size(&self.answer) + SLACK
    }
}

pub fn answer_of(decoder: &mut dyn Decoder, input: &File) -> Result<File, Failure> {
    scratch::file(|file| decode::answer(decoder, reader(input)?, file))
}

pub fn breach_of(format: Format, input: &File) -> Result<Option<String>, Failure> {
    reader(input).and_then(|text| breach(format, text)).map_err(scratch::failure)
}

/// The text as a decoder sees it, up to any Ctrl-Z, and with a line end after its last line.
pub fn clean_copy(text: impl BufRead) -> io::Result<File> {
    let mut copy = BufWriter::new(tempfile::tempfile()?);
    let mut read = Ok(());
    let bytes = text.bytes().map_while(|byte| byte.map_err(|error| read = Err(error)).ok());
    let mut last = b'\n';
    for (_, byte) in CleanBytes::new(bytes).take_while(|&(_, byte)| byte != CTRL_Z) {
        copy.write_all(&[byte])?;
        last = byte;
    }
    if last != b'\n' {
        copy.write_all(b"\n")?;
    }
    read.and(Ok(copy.into_inner()?))
}

/// Keeps a copy of all that is read.
struct Tee<'a, R> {
    source: R,
    copy: &'a File,
}

impl<R: Read> Read for Tee<'_, R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(room)?;
        self.copy.write_all(&room[..count]).map_err(|error| {
            io::Error::other(format!("cannot keep a copy in a temporary file: {error}"))
        })?;
        Ok(count)
    }
}
