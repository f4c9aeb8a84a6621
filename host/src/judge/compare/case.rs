//! An input and its answer.

use std::fs::File;
use std::io::{self, Read, Write};

use decifra_core::{CTRL_Z, Decoder, Format, cube::Walk};

use crate::decode::{self, FeedError, Input, clean_bytes, with_decoder};
use crate::inputs::statement::{Violation, lay_out, violation_in};
use crate::system::{Failure, InputFile, Result, Text, scratch};

/// What a solution may print beyond twice the answer before it is stopped.
const SLACK: u64 = 1 << 20;

/// What decides the right answer.
#[derive(Clone, Copy)]
pub struct Problem {
    pub format: Format,
    pub walk: Walk,
    pub is_exact: bool,
    /// Whether the other walk of `cube` is another reading, and not a wrong answer.
    pub allows_other_walk: bool,
}

#[derive(Clone)]
pub struct Case {
    pub input: Text,
    pub answer: Text,
    /// Where and how the input breaks the statement, if it does.
    pub violation: Option<Violation>,
}

impl Case {
    /// The case for an `input` that is known to follow the statement.
    pub fn new(problem: Problem, input: Text) -> Result<Self> {
        let answer =
            with_decoder(problem.format, problem.walk, |decoder| answer_of(decoder, &input))?;
        Ok(Self { input, answer, violation: None })
    }

    /// Reads an input that the user gives. A fault in it is found as soon as it is read.
    pub fn load(problem: Problem, source: &mut Input) -> Result<Self> {
        let Problem { format, walk, .. } = problem;
        let input = scratch::file()?;
        let answer = scratch::file()?;
        let is_typed = source.file.is_terminal();
        source.file.bound();
        let tee = Tee { source: &mut source.file, copy: &input };
        let ran = with_decoder(format, walk, |it| decode::run(it, tee, is_typed, &answer));
        ran.map_err(|error| match error {
            FeedError::Write(error) => scratch::failure(error),
            // The `Tee` writes as it reads.
            FeedError::Read(error) if scratch::is_lack_of_room(&error) => scratch::failure(error),
            // Status 1 would blame the solution.
            error => Failure::Trouble(source.failure(error).to_string()),
        })?;
        let input = Text::from(input);
        let answer = Text::from(answer);
        if violation_in(format, &input)?.is_none() {
            return Ok(Self { input, answer, violation: None });
        }
        // How a file was saved or spaced is no part of the problem, so a solution gets it clean.
        let clean = Text::new(|file| write_clean(input.reader()?, file))?;
        let input = lay_out(format, &clean)?.unwrap_or(clean);
        let violation = violation_in(format, &input)?;
        Ok(Self { input, answer, violation })
    }

    pub fn output_limit(&self) -> u64 {
        2 * self.answer.size + SLACK
    }
}

pub fn answer_of(decoder: &mut dyn Decoder, input: &Text) -> Result<Text> {
    Text::new(|file| decode::answer(decoder, input.reader()?, file))
}

/// Writes the text as a decoder sees it, up to any Ctrl-Z, and with a line end after its last line.
pub fn write_clean(text: impl Read, copy: &mut impl Write) -> io::Result<()> {
    let mut last = b'\n';
    for next in clean_bytes(text) {
        let (_, byte) = next?;
        if byte == CTRL_Z {
            break;
        }
        copy.write_all(&[byte])?;
        last = byte;
    }
    if last != b'\n' {
        copy.write_all(b"\n")?;
    }
    copy.flush()
}

/// Keeps a copy of all that is read.
struct Tee<'a> {
    source: &'a mut InputFile,
    copy: &'a File,
}

impl Read for Tee<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(room)?;
        self.copy.write_all(&room[..count])?;
        Ok(count)
    }
}
