//! `decifra encode`: lines of text as input that decodes to them.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use decifra_core::plang::rot13;
use decifra_core::vm::{Instruction, MAX_WORDS};
use decifra_core::{CTRL_Z, CleanBytes, Place};

use crate::judge::inputs::items::{VmItem, write_message};
use crate::system::failure::Failure;
use crate::system::input::{Input, is_blank};
use crate::system::output::Output;
use crate::system::visible::name_character;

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
    Write(io::Error),
}

impl From<io::Error> for EncodeError {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

pub fn encode(EncodeOptions { format, file }: &EncodeOptions) -> Result<(), Failure> {
    let mut input = Input::open(file)?;
    let outcome = Output::buffered(|output| {
        input.with_bytes(|bytes, has_failed| {
            // After a failed read, the text must not be given its last line end.
            let text = lines(bytes).take_while(|_| !has_failed.get());
            match format {
                TextFormat::Plang => plang(text, output),
                TextFormat::Vm => vm(text, output).and_then(|()| match has_failed.get() {
                    true => Ok(()),
                    false => Ok(writeln!(output, "0")?),
                }),
            }
        })
    })?;
    outcome.map_err(|stop| match stop {
        EncodeError::Fault(place, cause) => input.fault_at(format!("{place}: {cause}")),
        EncodeError::Write(error) => Failure::writing(error),
    })
}

/// The normalised text, with an LF after the last line too. A Ctrl-Z may only be at its end.
fn lines(
    bytes: impl Iterator<Item = u8>,
) -> impl Iterator<Item = Result<(Place, u8), EncodeError>> {
    let mut text = CleanBytes::new(bytes);
    let mut open_line = None;
    std::iter::from_fn(move || match text.next() {
        Some((place, CTRL_Z)) if text.any(|(_, byte)| !is_blank(byte)) => {
            Some(Err(EncodeError::Fault(
                place,
                "no format can carry Ctrl-Z (0x1A), which ends the input".into(),
            )))
        }
        None | Some((_, CTRL_Z)) => open_line.take().map(|place| Ok((place, b'\n'))),
        Some((place, byte)) => {
            open_line = (byte != b'\n').then_some(place);
            Some(Ok((place, byte)))
        }
    })
}

fn plang(
    text: impl Iterator<Item = Result<(Place, u8), EncodeError>>,
    output: &mut impl Write,
) -> Result<(), EncodeError> {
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
fn vm(
    mut text: impl Iterator<Item = Result<(Place, u8), EncodeError>>,
    output: &mut impl Write,
) -> Result<(), EncodeError> {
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
                let adds = different.iter().map(|&amount| Instruction::Add {
                    first: cell(amount),
                    last: cell(amount),
                    amount,
                });
                let prints =
                    line.iter().map(|&difference| Instruction::Print { cell: cell(difference) });
                write_message(&mut adds.chain(prints).map(VmItem::Run).peekable(), output)?;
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
            return Err(EncodeError::Fault(
                place,
                format!("this line does not fit in a message of {MAX_WORDS} words"),
            ));
        }
    }
    Ok(())
}
