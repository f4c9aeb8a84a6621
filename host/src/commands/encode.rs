//! `decifra encode`: lines of text as input that decodes to them.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use decifra_core::plang::rot13;
use decifra_core::vm::MAX_WORDS;
use decifra_core::{CTRL_Z, Place};

use crate::decode::{Input, clean_bytes, is_blank};
use crate::inputs::items::{add, print, write_message};
use crate::system::{Failure, InputFile, Output, Result, is_cut_character, name_character};

#[derive(clap::Args)]
pub struct EncodeOptions {
    /// The format to write
    format: TextFormat,
    /// The text; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

/// The formats that carry text.
#[derive(Clone, Copy, clap::ValueEnum)]
enum TextFormat {
    Vm,
    Plang,
}

/// Why encoding stopped early.
enum EncodeError {
    Fault(Place, String),
    Read(io::Error),
    Write(io::Error),
}

trait Encoder {
    /// Takes the next byte of the text, in which every line ends in LF.
    fn take(&mut self, place: Place, byte: u8, output: &mut impl Write) -> Result<(), EncodeError>;

    /// Fails if the text so far ends in a part of a character that the format cannot carry.
    fn check_last_character(&self) -> Result<(), EncodeError> {
        Ok(())
    }

    fn finish(self, output: &mut impl Write) -> Result<(), EncodeError>;
}

pub fn encode(options: &EncodeOptions) -> Result<()> {
    let mut input = Input::open(&options.file)?;
    Output::buffered(|output| {
        let encoded = match options.format {
            TextFormat::Plang => encode_with(PlangEncoder, &mut input.file, output),
            TextFormat::Vm => encode_with(VmEncoder::default(), &mut input.file, output),
        };
        encoded.map_err(|error| match error {
            EncodeError::Fault(place, cause) => input.fault_at(place, &cause),
            EncodeError::Read(error) => input.file.read_failure(error),
            EncodeError::Write(error) => Failure::writing(error),
        })
    })
}

/// Gives the `encoder` the text as a decoder would see it, with an LF after the last line too.
fn encode_with(
    mut encoder: impl Encoder,
    text: &mut InputFile,
    output: &mut impl Write,
) -> Result<(), EncodeError> {
    let mut end_of_open_line = None;
    let mut ctrl_z = None;
    for next in clean_bytes(text) {
        let (place, byte) = next.map_err(EncodeError::Read)?;
        if let Some(place_of_ctrl_z) = ctrl_z {
            if !is_blank(byte) {
                let cause = "no format can carry Ctrl-Z (0x1A), which ends the input";
                return Err(EncodeError::Fault(place_of_ctrl_z, cause.into()));
            }
        } else if byte == CTRL_Z {
            encoder.check_last_character()?;
            ctrl_z = Some(place);
        } else {
            encoder.take(place, byte, output)?;
            end_of_open_line = if byte == b'\n' { None } else { Some(place) };
            if byte == b'\n' {
                output.flush().map_err(EncodeError::Write)?;
            }
        }
    }
    if let Some(place) = end_of_open_line {
        encoder.take(place, b'\n', output)?;
    }
    encoder.finish(output)
}

struct PlangEncoder;

impl Encoder for PlangEncoder {
    fn take(&mut self, _: Place, byte: u8, output: &mut impl Write) -> Result<(), EncodeError> {
        // One p goes before a whole character of UTF-8, so its later bytes get none.
        let continues_character = (0x80..=0xBF).contains(&byte);
        let written = if byte == b'\n' || continues_character {
            output.write_all(&[byte])
        } else {
            output.write_all(&[b'p', rot13(byte)])
        };
        written.map_err(EncodeError::Write)
    }

    fn finish(self, _: &mut impl Write) -> Result<(), EncodeError> {
        Ok(())
    }
}

/// Gives each letter of a line a cell with the right difference, and then prints those cells.
#[derive(Default)]
struct VmEncoder {
    /// The difference that prints each letter of the line so far.
    line: Vec<i32>,
    distinct: BTreeSet<i32>,
    /// A character that `vm` cannot carry, and its place. It is refused once it is whole.
    refused: Option<(Place, Vec<u8>)>,
}

impl Encoder for VmEncoder {
    fn take(&mut self, place: Place, byte: u8, output: &mut impl Write) -> Result<(), EncodeError> {
        let difference = match byte {
            _ if self.refused.is_some() => return self.refuse(place, byte),
            b'\n' => return self.write_line(output).map_err(EncodeError::Write),
            // 0 would also be `A` for us, but the statement does not say what it prints.
            b'A' => 26,
            b'B'..=b'Z' => i32::from(byte - b'A'),
            b' ' => -1,
            _ => return self.refuse(place, byte),
        };
        self.line.push(difference);
        self.distinct.insert(difference);
        // An ADD has four words, a PRINT two, and the HALT one.
        let words = 4 * self.distinct.len() + 2 * self.line.len() + 1;
        if words > MAX_WORDS as usize {
            let cause = format!("this line does not fit in a message of {MAX_WORDS} words");
            return Err(EncodeError::Fault(place, cause));
        }
        Ok(())
    }

    fn check_last_character(&self) -> Result<(), EncodeError> {
        let Some((place, character)) = &self.refused else { return Ok(()) };
        let found = name_character(character);
        let cause = format!("vm carries only capital letters A to Z and spaces, found {found}");
        Err(EncodeError::Fault(*place, cause))
    }

    fn finish(self, output: &mut impl Write) -> Result<(), EncodeError> {
        writeln!(output, "0").map_err(EncodeError::Write)
    }
}

impl VmEncoder {
    fn write_line(&mut self, output: &mut impl Write) -> io::Result<()> {
        let adds = self.distinct.iter().map(|&it| add(cell_for(it), cell_for(it), it));
        let prints = self.line.iter().map(|&difference| print(cell_for(difference)));
        write_message(&mut adds.chain(prints).peekable(), output)?;
        self.line.clear();
        self.distinct.clear();
        Ok(())
    }

    /// Takes a byte of the refused character, and fails unless more of them must come.
    fn refuse(&mut self, place: Place, byte: u8) -> Result<(), EncodeError> {
        let (_, character) = self.refused.get_or_insert((place, Vec::new()));
        character.push(byte);
        if is_cut_character(character) { Ok(()) } else { self.check_last_character() }
    }
}

/// The cell that gets a `difference` from 1 to 26, or -1. An ADD also changes the difference of the
/// next cell, so only even cells are used.
fn cell_for(difference: i32) -> u32 {
    let slot = if difference < 0 { 27 } else { difference.cast_unsigned() };
    2 * slot
}
