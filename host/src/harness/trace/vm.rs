//! A `vm` input as instructions.

use std::io::{self, Write};
use std::iter;

use decifra_core::vm::{ADD, Fenwick, Instruction, Memory, PRINT};

use super::text::Text;
use crate::harness::items::{Item, VmItem};
use crate::visible::visible;

/// The column of a message's first letter in the output.
const FIRST_COLUMN: i32 = "MENSAGEM: [".len() as i32 + 1;
/// The most words after HALT that are shown.
const UNUSED_SHOWN: u64 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Brief,
    /// With each PRINT's remainder and column, and the words after HALT.
    Full,
}

pub fn trace(text: &mut Text<'_, '_>, detail: Detail, output: &mut impl Write) -> io::Result<()> {
    // Each PRINT needs a prefix sum, for which a narrow tree is far quicker than the default.
    let mut room = Box::new_uninit();
    let memory = Fenwick::<16>::init(&mut room);
    for message in 1_u64.. {
        let Some(mut left @ 1_u64..) = text.number(b"") else { break };
        let Some(first) = instruction(text) else { break };
        writeln!(output, "message {message}")?;
        memory.clear();
        let mut column = FIRST_COLUMN;
        for instruction in iter::once(first).chain(iter::from_fn(|| instruction(text))) {
            left -= VmItem::Run(instruction).size();
            let letter = instruction.run(memory).map_err(io::Error::other)?;
            match instruction {
                Instruction::Add { first, last, amount } => {
                    let parts = [("ADD ", first as i32), (" ", last as i32), (" ", amount)];
                    write_numbers(&parts, output)?;
                    output.write_all(b"\n")?;
                }
                Instruction::Print { cell } => {
                    let column_shown = (detail == Detail::Full).then_some(column);
                    write_print(memory, cell, letter.unwrap_or_default(), column_shown, output)?;
                    column += 1;
                }
                Instruction::Halt => {
                    writeln!(output, "HALT")?;
                    output.flush()?;
                    break;
                }
            }
        }
        pass_unused(text, left, detail, output)?;
    }
    Ok(())
}

fn instruction(text: &mut Text<'_, '_>) -> Option<Instruction> {
    Some(match text.number(b"")? {
        ADD => Instruction::Add {
            first: text.number(b"")?,
            last: text.number(b"")?,
            amount: text.number(b"")?,
        },
        PRINT => Instruction::Print { cell: text.number(b"")? },
        _ => Instruction::Halt,
    })
}

/// With a `column`, it also shows the remainder that chose the letter.
fn write_print(
    memory: &impl Memory,
    cell: u32,
    letter: u8,
    column: Option<i32>,
    output: &mut impl Write,
) -> io::Result<()> {
    let value = memory.value(cell);
    let difference = memory.difference(cell);
    let cell = cell as i32;
    write_numbers(&[("PRINT ", cell), ("  cell ", cell), (" = ", value)], output)?;
    write_numbers(&[(", cell ", cell - 1), (" = ", value - difference)], output)?;
    write_numbers(&[(", difference ", difference)], output)?;
    if column.is_some() && difference >= 0 {
        write_numbers(&[(", mod 26 = ", difference % 26)], output)?;
    }
    output.write_all(&[b':', b' ', b'\'', letter, b'\''])?;
    if let Some(column) = column {
        write_numbers(&[(" at column ", column)], output)?;
    }
    output.write_all(b"\n")
}

/// Reads the `count` words after HALT, as far as the input has them.
fn pass_unused(
    text: &mut Text<'_, '_>,
    count: u64,
    detail: Detail,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut shown = Vec::new();
    let mut found = 0;
    while found < count
        && let Some(word) = text.word(b"")
    {
        found += 1;
        if detail == Detail::Full && found <= UNUSED_SHOWN {
            shown.push(visible(word));
        }
    }
    if !shown.is_empty() {
        if found > UNUSED_SHOWN {
            shown.push(format!("... ({found} words in all)"));
        }
        writeln!(output, "not run: {}", shown.join(" "))?;
        output.flush()?;
    }
    Ok(())
}

/// Writes each text and its number. `write!` is far slower, and this runs for every instruction.
#[inline(always)]
fn write_numbers(parts: &[(&str, i32)], output: &mut impl Write) -> io::Result<()> {
    for &(text, number) in parts {
        output.write_all(text.as_bytes())?;
        output.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    }
    Ok(())
}
