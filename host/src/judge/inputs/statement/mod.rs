//! `decifra validate`: the problem setter's strict check.
//!
//! The core checks what the words mean, and a `Layout` how they are written. Both stop at the first
//! byte that either refuses, so a fault never waits for more input.

mod cube;
mod layout;
pub mod limits;
mod plang;
mod vm;
mod words;

use std::io::{self, Read};
use std::path::Path;

use decifra_core::{CTRL_Z, Decoder, Error, Format, Status, cube::Walk};
use layout::{Checker, Layout, Violation};
use words::Words;

use crate::decoders::with_decoder;
use crate::system::failure::{Exit, Failure};
use crate::system::input::Input;

/// Reports the first fault of each file. The status is the worst of theirs.
pub fn validate<'a>(paths: impl Iterator<Item = &'a Path>, named: Option<Format>) -> Exit {
    let failures = paths
        .filter_map(|path| Input::raw(path).and_then(|input| validate_one(input, named)).err());
    failures.map(|failure| failure.report()).max().unwrap_or(Exit::Success)
}

fn validate_one(mut input: Input, named: Option<Format>) -> Result<(), Failure> {
    if input.utf16_bom()?.is_some() {
        let cause = "this is UTF-16, as PowerShell and Notepad can save it; save it as ASCII";
        return Err(input.fault_at(format!("1:1: {cause}")));
    }
    let Some(format) = input.format(named)? else {
        return Err(input.fault_at("1:1: the input is blank".into()));
    };
    match first_fault(format, &mut input).map_err(|error| Failure::reading(&input.name, error))? {
        None => Ok(()),
        Some(Flaw::Meaning(error)) => Err(input.fault(error)),
        Some(Flaw::Layout(Violation { place, cause })) => Err(input.violation(place, &cause)),
    }
}

/// How `input` first breaks the statement, as `LINE:COLUMN: cause`.
pub fn breach(format: Format, input: impl Read) -> io::Result<Option<String>> {
    Ok(first_fault(format, input)?.map(|flaw| match flaw {
        Flaw::Meaning(error) => error.to_string(),
        Flaw::Layout(Violation { place, cause }) => format!("{place}: {cause}"),
    }))
}

enum Flaw {
    Meaning(Error),
    Layout(Violation),
}

fn first_fault(format: Format, input: impl Read) -> io::Result<Option<Flaw>> {
    with_decoder(format, Walk::default(), |decoder| match format {
        Format::Vm => check(decoder, Words::<vm::VmLayout>::default(), input),
        Format::Plang => check(decoder, plang::PlangLayout::default(), input),
        Format::Cube => check(decoder, Words::<cube::CubeLayout>::default(), input),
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
