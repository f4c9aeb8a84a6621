//! A `vm` input as instructions.

use std::io::{self, Write};

use decifra_core::vm::{Fenwick, Instruction, Instructions, Memory};
use decifra_core::{End, Error, Format};

use crate::decode::{Finish, warn};
use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;

pub fn trace(mut input: Input) -> Result<(), Failure> {
    let ((listed, end, place), unread) = Output::buffered(|output| {
        input.with_bytes(|bytes, has_failed| {
            let mut instructions = Instructions::new(bytes);
            // A failed read would otherwise pass for the end of the last number.
            let whole = instructions.by_ref().take_while(|_| !has_failed.get());
            (list(whole, output), instructions.end(), instructions.place())
        })
    })?;
    listed.map_err(Failure::writing)?.map_err(|error| input.fault(error))?;
    warn(input, Format::Vm, &Finish { end: end.unwrap_or(End::Complete), place, unread })
}

fn list(
    instructions: impl Iterator<Item = Result<Instruction, Error>>,
    output: &mut impl Write,
) -> io::Result<Result<(), Error>> {
    // Each PRINT needs a prefix sum, for which a narrow tree is far quicker than the default.
    let mut room = Box::new_uninit();
    let memory = Fenwick::<16>::init(&mut room);
    let mut messages = 0_u64;
    let mut halted = true;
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
                write_numbers([("ADD ", first as i32), (" ", last as i32), (" ", amount)], output)?;
                output.write_all(b"\n")?;
            }
            Instruction::Print { cell } => {
                let value = memory.value(cell);
                let difference = memory.difference(cell);
                let cell = cell as i32;
                let own = [("PRINT ", cell), ("  cell ", cell), (" = ", value)];
                let before = [
                    (", cell ", cell - 1),
                    (" = ", value - difference),
                    (", difference ", difference),
                ];
                write_numbers(own, output)?;
                write_numbers(before, output)?;
                output.write_all(&[b':', b' ', b'\'', letter.unwrap_or_default(), b'\'', b'\n'])?;
            }
            Instruction::Halt => writeln!(output, "HALT").and_then(|()| output.flush())?,
        }
    }
    Ok(Ok(()))
}

/// Writes each text and its number. `write!` would take twice as long.
#[inline(always)]
fn write_numbers(parts: [(&str, i32); 3], output: &mut impl Write) -> io::Result<()> {
    for (text, number) in parts {
        output.write_all(text.as_bytes())?;
        output.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    }
    Ok(())
}
