//! The problem setter's strict check.
//!
//! The core checks what the words mean, and a `Layout` how they are written. Both stop at the first
//! byte that either refuses, so a violation never waits for more input.

use std::io::{self, Read};

use decifra_core::{CTRL_Z, Decoder, Format, Status, cube::Walk};

use super::cube::CubeLines;
use super::layout::{Checker, Layout};
use super::plang::PlangLayout;
use super::violation::Violation;
use super::vm::VmLines;
use super::words::Words;
use crate::decode::with_decoder;
use crate::system::{Result, Text, scratch};

/// The first violation in a temporary file.
pub fn violation_in(format: Format, input: &Text) -> Result<Option<Violation>> {
    let reader = input.reader().map_err(scratch::failure)?;
    first_violation(format, reader).map_err(scratch::failure)
}

/// The same words with the statement's spaces and line ends, if nothing else is wrong with them.
pub fn lay_out(format: Format, input: &Text) -> Result<Option<Text>> {
    let mut is_whole = false;
    let text = Text::new(|file| {
        is_whole = match format {
            Format::Vm => Words::<VmLines>::default().lay_out(input.reader()?, file)?,
            Format::Cube => Words::<CubeLines>::default().lay_out(input.reader()?, file)?,
            // Its spaces are part of the text.
            Format::Plang => false,
        };
        Ok(())
    })?;
    Ok(is_whole.then_some(text))
}

pub fn first_violation(format: Format, input: impl Read) -> io::Result<Option<Violation>> {
    with_decoder(format, Walk::default(), |decoder| match format {
        Format::Vm => check(decoder, Words::<VmLines>::default(), input),
        Format::Plang => check(decoder, PlangLayout::default(), input),
        Format::Cube => check(decoder, Words::<CubeLines>::default(), input),
    })
}

fn check(
    decoder: &mut dyn Decoder,
    layout: impl Layout,
    mut input: impl Read,
) -> io::Result<Option<Violation>> {
    let mut checker = Checker::new(layout);
    let mut buffer = vec![0; 1 << 14];
    loop {
        let count = input.read(&mut buffer)?;
        if count == 0 {
            return Ok(earlier(in_meaning(decoder, &[CTRL_Z]), checker.end().err()));
        }
        let block = &buffer[..count];
        for (index, &byte) in block.iter().enumerate() {
            if let Err(in_layout) = checker.byte(byte) {
                if let Some(before_this_byte) = in_meaning(decoder, &block[..index]) {
                    return Ok(Some(before_this_byte));
                }
                return Ok(earlier(in_meaning(decoder, &[byte]), Some(in_layout)));
            }
        }
        if let Some(violation) = in_meaning(decoder, block) {
            return Ok(Some(violation));
        }
    }
}

/// If both the core and the layout refuse a byte, the one that blames an earlier place wins.
fn earlier(in_meaning: Option<Violation>, in_layout: Option<Violation>) -> Option<Violation> {
    match (in_meaning, in_layout) {
        (Some(meaning), Some(layout)) if layout.place() < meaning.place() => Some(layout),
        (Some(meaning), _) => Some(meaning),
        (None, layout) => layout,
    }
}

/// Decodes `bytes` only to find a fault. The output is dropped.
fn in_meaning(decoder: &mut dyn Decoder, mut bytes: &[u8]) -> Option<Violation> {
    let mut room = [0; 4096];
    loop {
        let progress = decoder.decode(bytes, &mut room);
        match progress.status {
            Status::NeedsRoom => bytes = &bytes[progress.read..],
            Status::Failed(error) => return Some(Violation::Meaning(error)),
            Status::NeedsInput | Status::Done(_) => return None,
        }
    }
}
