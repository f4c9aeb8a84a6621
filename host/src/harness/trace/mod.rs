//! `decifra trace`: shows how an input leads to its answer.

mod cube;
mod vm;

use decifra_core::cube::Walk;
use decifra_core::{Format, Told};

use crate::failure::Failure;
use crate::input::Input;

/// All that is not `cube` is read as `vm`, whose faults then say what is wrong with it.
pub fn trace(mut input: Input, walk: Walk) -> Result<(), Failure> {
    match input.tell()? {
        Ok(Told::Format(Format::Cube)) => cube::trace(input, walk),
        _ => vm::trace(input),
    }
}
