//! `decifra trace`: a `vm` input as instructions.

use std::io::{self, Write};

use decifra_core::vm::{Instruction, Instructions, Memory};
use decifra_core::{End, Error};

use crate::decode::{Stop, warn};
use crate::failure::Failure;
use crate::format::{Format, tree};
use crate::input::Input;
use crate::output::Output;

pub fn trace(mut input: Input) -> Result<(), Failure> {
    let ((listed, end, place), unread) = Output::buffered(|output| {
        input.with_bytes(u64::MAX, |bytes| {
            let mut instructions = Instructions::new(bytes);
            (list(&mut instructions, output), instructions.end(), instructions.place())
        })
    })?;
    listed.map_err(Failure::writing)?.map_err(|error| input.fault(error))?;
    warn(input, Format::Vm, &Stop { end: end.unwrap_or(End::Complete), place, unread })
}

fn list(
    instructions: impl Iterator<Item = Result<Instruction, Error>>,
    output: &mut impl Write,
) -> io::Result<Result<(), Error>> {
    let memory = &mut *tree();
    let (mut messages, mut halted) = (0_u64, true);
    for instruction in instructions {
        let instruction = match instruction {
            Ok(instruction) => instruction,
            Err(error) => return Ok(Err(error)),
        };
        if halted {
            messages += 1;
            memory.clear();
            writeln!(output, "message {messages}")?;
        }
        halted = instruction == Instruction::Halt;
        let letter = instruction.run(memory).map_err(io::Error::other)?;
        match instruction {
            Instruction::Add { first, last, amount } => {
                writeln!(output, "ADD {first} {last} {amount}")?
            }
            Instruction::Print { cell } => {
                let (value, before, difference) =
                    (memory.value(cell), memory.value(cell - 1), memory.difference(cell));
                let (left, letter) = (cell - 1, char::from(letter.unwrap_or_default()));
                writeln!(
                    output,
                    "PRINT {cell}  cell {cell} = {value}, cell {left} = {before}, difference {difference}: '{letter}'"
                )?;
            }
            Instruction::Halt => writeln!(output, "HALT").and_then(|()| output.flush())?,
        }
    }
    Ok(Ok(()))
}
