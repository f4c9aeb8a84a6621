//! `decifra encode`: lines of text as input that decodes to them.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use decifra_core::plang::rot13;
use decifra_core::vm::MAX_WORDS;
use decifra_core::{CTRL_Z, Place};

use crate::judge::inputs::items::{add, print, write_message};
use crate::system::input::{clean_bytes, is_blank};
use crate::system::{Failure, Input, Output, Result, name_character};

const NO_CTRL_Z: &str = "no format can carry Ctrl-Z (0x1A), which ends the input";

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
#[derive(derive_more::From)]
enum EncodeError {
    Fault(Place, String),
    Read(io::Error),
    #[from]
    Write(io::Error),
}

/// A byte of the text, with its place.
type Next = Result<(Place, u8), EncodeError>;

pub fn encode(EncodeOptions { format, file }: &EncodeOptions) -> Result<()> {
    let mut input = Input::open(file)?;
    Output::buffered(|output| {
        let encoded = match format {
            TextFormat::Plang => plang(lines(&mut input), output),
            TextFormat::Vm => vm(lines(&mut input), output),
        };
        encoded.map_err(|stop| match stop {
            EncodeError::Fault(place, cause) => input.fault_at(format!("{place}: {cause}")),
            EncodeError::Read(error) => Failure::reading(&input.name, error),
            EncodeError::Write(error) => Failure::writing(error),
        })
    })
}

/// The normalised text, with an LF after the last line too. A Ctrl-Z may only be at its end.
fn lines(input: &mut Input) -> impl Iterator<Item = Next> {
    let mut text = clean_bytes(input);
    let mut open_line = None;
    let is_text = |next: &io::Result<_>| !matches!(next, Ok((_, byte)) if is_blank(*byte));
    std::iter::from_fn(move || {
        let next = match text.next() {
            Some(Ok((place, CTRL_Z))) => match text.find(is_text) {
                Some(Ok(_)) => return Some(Err(EncodeError::Fault(place, NO_CTRL_Z.into()))),
                end => end,
            },
            next => next,
        };
        let next = next.or_else(|| open_line.map(|place| Ok((place, b'\n'))))?;
        open_line = next.as_ref().ok().filter(|(_, byte)| *byte != b'\n').map(|&(place, _)| place);
        Some(next.map_err(EncodeError::Read))
    })
}

fn plang(text: impl Iterator<Item = Next>, output: &mut impl Write) -> Result<(), EncodeError> {
    for next in text {
        match next?.1 {
            b'\n' => writeln!(output).and_then(|()| output.flush())?,
            // One p goes before a whole UTF-8 character.
            byte @ 0x80..=0xBF => output.write_all(&[byte])?,
            byte => output.write_all(&[b'p', rot13(byte)])?,
        }
    }
    Ok(())
}

/// Gives each letter of a line a cell with the right difference, then prints those cells.
fn vm(mut text: impl Iterator<Item = Next>, output: &mut impl Write) -> Result<(), EncodeError> {
    // An ADD also changes the difference of the next cell, so the letters get only the even cells.
    let cell = |difference: i32| 2 * difference.rem_euclid(28) as u32;
    let mut line = Vec::new();
    let mut different = BTreeSet::new();
    while let Some(next) = text.next() {
        let (place, byte) = next?;
        let difference = match byte {
            // 0 would also be `A` for us, but the statement does not say what it prints.
            b'A' => 26,
            b'B'..=b'Z' => i32::from(byte - b'A'),
            b' ' => -1,
            b'\n' => {
                let adds = different.iter().map(|&it| add(cell(it), cell(it), it));
                let prints = line.iter().map(|&difference| print(cell(difference)));
                write_message(&mut adds.chain(prints).peekable(), output)?;
                output.flush()?;
                line.clear();
                different.clear();
                continue;
            }
            _ => {
                // The first byte of a UTF-8 character has a leading 1 bit for each of its bytes.
                let rest = text.take(byte.leading_ones().saturating_sub(1) as usize).flatten();
                let character: Vec<_> =
                    [byte].into_iter().chain(rest.map(|(_, byte)| byte)).collect();
                let found = name_character(&character);
                let cause =
                    format!("vm carries only capital letters A to Z and spaces, found {found}");
                return Err(EncodeError::Fault(place, cause));
            }
        };
        line.push(difference);
        different.insert(difference);
        if 4 * different.len() + 2 * line.len() >= MAX_WORDS as usize {
            let cause = format!("this line does not fit in a message of {MAX_WORDS} words");
            return Err(EncodeError::Fault(place, cause));
        }
    }
    Ok(writeln!(output, "0")?)
}
