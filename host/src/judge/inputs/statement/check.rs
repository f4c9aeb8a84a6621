//! The problem setter's strict check.
//!
//! The core checks what the words mean, and a `Layout` how they are written. Both stop at the first
//! byte that either refuses, so a fault never waits for more input.

use std::io::{self, Read};

use decifra_core::{CTRL_Z, Decoder, Error, Format, Status, cube::Walk};

use super::cube::CubeLayout;
use super::layout::{Checker, Layout, Violation};
use super::plang::PlangLayout;
use super::vm::VmLayout;
use super::words::Words;
use crate::decode::with_decoder;
use crate::system::{Result, Text, scratch};

pub enum Flaw {
    Meaning(Error),
    Layout(Violation),
}

/// How `input` first breaks the statement, as `LINE:COLUMN: cause`.
pub fn breach(format: Format, input: &Text) -> Result<Option<String>> {
    let flaw = input.reader().and_then(|text| first_flaw(format, text));
    Ok(flaw.map_err(scratch::failure)?.map(|flaw| match flaw {
        Flaw::Meaning(error) => error.to_string(),
        Flaw::Layout(Violation { place, cause }) => format!("{place}: {cause}"),
    }))
}

/// The same words with the statement's spaces and line ends, if nothing else is wrong with them.
pub fn lay_out(format: Format, input: &Text) -> Result<Option<Text>> {
    let mut is_whole = false;
    let text = Text::new(|file| {
        is_whole = match format {
            Format::Vm => Words::<VmLayout>::default().lay_out(input.reader()?, file)?,
            Format::Cube => Words::<CubeLayout>::default().lay_out(input.reader()?, file)?,
            Format::Plang => false,
        };
        Ok(())
    })?;
    Ok(is_whole.then_some(text))
}

pub fn first_flaw(format: Format, input: impl Read) -> io::Result<Option<Flaw>> {
    with_decoder(format, Walk::default(), |decoder| match format {
        Format::Vm => check(decoder, Words::<VmLayout>::default(), input),
        Format::Plang => check(decoder, PlangLayout::default(), input),
        Format::Cube => check(decoder, Words::<CubeLayout>::default(), input),
    })
}

fn check(
    decoder: &mut dyn Decoder,
    layout: impl Layout,
    mut input: impl Read,
) -> io::Result<Option<Flaw>> {
    let mut checker = Checker::new(layout);
    let mut buffer = vec![0; 1 << 14];
    loop {
        let count = input.read(&mut buffer)?;
        let bytes = &buffer[..count];
        let refused =
            bytes.iter().enumerate().find_map(|(at, &byte)| Some((at, checker.byte(byte).err()?)));
        let accepted = refused.as_ref().map_or(count, |&(at, _)| at);
        if let Some(error) = fault_in(decoder, &bytes[..accepted]) {
            return Ok(Some(Flaw::Meaning(error)));
        }
        if let Some((at, violation)) = refused {
            return Ok(earlier(fault_in(decoder, &[bytes[at]]), Some(violation)));
        }
        if count == 0 {
            return Ok(earlier(fault_in(decoder, &[CTRL_Z]), checker.end().err()));
        }
    }
}

/// If both the core and the layout refuse a byte, the one that blames an earlier place wins.
fn earlier(error: Option<Error>, violation: Option<Violation>) -> Option<Flaw> {
    let violation = violation.filter(|it| error.is_none_or(|error| it.place < error.place()));
    violation.map(Flaw::Layout).or(error.map(Flaw::Meaning))
}

/// Decodes `bytes` only to find a fault. The output is dropped.
fn fault_in(decoder: &mut dyn Decoder, mut bytes: &[u8]) -> Option<Error> {
    let mut room = [0; 4096];
    loop {
        let progress = decoder.decode(bytes, &mut room);
        match progress.status {
            Status::NeedsRoom => bytes = &bytes[progress.read..],
            Status::Failed(error) => return Some(error),
            Status::NeedsInput | Status::Done(_) => return None,
        }
    }
}
