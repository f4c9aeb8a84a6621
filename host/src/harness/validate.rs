//! `decifra validate`: the problem setter's strict check.
//!
//! The core judges what the words mean, and `layout` how they are written. Both see the input in
//! one pass, and the fault that stands first wins.

use std::io::{self, Read};

use decifra_core::Error;
use decifra_core::cube::Walk;
use decifra_core::io::RunError;

use super::layout::{Layout, Violation};
use crate::decode;
use crate::failure::Failure;
use crate::format::Format;
use crate::input::Input;

/// How far the core reads on after a violation: enough to judge the word that it is in.
const GRACE: u64 = 64;

enum Fault {
    Meaning(Error),
    Layout(Violation),
}

pub fn validate(mut input: Input, named: Option<Format>) -> Result<(), Failure> {
    let Some(format) = input.format(named)? else {
        return Err(input.fault_at("1:1: the input is blank".into()));
    };
    match first_fault(format, &mut input).map_err(|error| Failure::reading(&input.name, error))? {
        None => Ok(()),
        Some(Fault::Meaning(error)) => Err(input.fault(error)),
        Some(Fault::Layout(Violation { place, cause })) => {
            Err(input.fault_at(format!("{place}: {cause}")))
        }
    }
}

pub fn is_valid(format: Format, input: &[u8]) -> bool {
    matches!(first_fault(format, input), Ok(None))
}

fn first_fault(format: Format, input: impl Read) -> io::Result<Option<Fault>> {
    let mut watched =
        Watched { input: input.take(u64::MAX), layout: Layout::new(format), violation: None };
    let error = match format
        .with_decoder(Walk::default(), |decoder| decode::run(decoder, &mut watched, io::sink()))
    {
        Ok(_) => io::copy(&mut watched, &mut io::sink()).map(|_| None)?,
        Err(RunError::Fault(error)) => {
            // The layout may have something to say of a word that began before the fault.
            io::copy(&mut (&mut watched).take(GRACE), &mut io::sink())?;
            Some(error)
        }
        Err(RunError::Read(error)) => return Err(error),
        Err(other) => return Err(io::Error::other(other)),
    };
    Ok(match (error, watched.violation) {
        (Some(error), Some(violation)) if violation.place < error.place() => {
            Some(Fault::Layout(violation))
        }
        (Some(error), _) => Some(Fault::Meaning(error)),
        (None, violation) => violation.map(Fault::Layout),
    })
}

/// Checks the layout of what is read through it.
struct Watched<R> {
    input: io::Take<R>,
    layout: Layout,
    violation: Option<Violation>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(room)?;
        if self.violation.is_none() {
            let checked = match &room[..count] {
                [] => self.layout.end(),
                bytes => bytes.iter().try_for_each(|&byte| self.layout.byte(byte)),
            };
            if let Err(violation) = checked {
                self.violation = Some(violation);
                self.input.set_limit(GRACE);
            }
        }
        Ok(count)
    }
}
