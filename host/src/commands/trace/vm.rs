//! A `vm` input as instructions.

use std::io::{self, Write};

use decifra_core::vm::{Fenwick, Instruction, Memory};
use decifra_core::{Event, Place};

use super::Listing;
use crate::inputs::items::{Item, VmItem};
use crate::system::visible;

/// The column of a message's first letter in the output.
const FIRST_COLUMN: i32 = "MENSAGEM: [".len() as i32 + 1;
/// The most words after HALT that are shown.
const UNUSED_SHOWN: u64 = 20;

pub struct VmListing<'m> {
    /// Each PRINT needs a prefix sum, for which a narrow tree is far quicker than the default.
    memory: &'m mut Fenwick<16>,
    messages: u64,
    column: i32,
    /// How many words of the message have not been run.
    left: u64,
    /// How many words after its HALT have come.
    unused: u64,
}

impl<'m> VmListing<'m> {
    pub fn new(memory: &'m mut Fenwick<16>) -> Self {
        Self { memory, messages: 0, column: 0, left: 0, unused: 0 }
    }

    fn run(&mut self, instruction: Instruction, output: &mut impl Write) -> io::Result<()> {
        let letter = instruction.run(self.memory).map_err(io::Error::other)?;
        match instruction {
            Instruction::Add { first, last, amount } => {
                write_number("ADD ", first, output)?;
                write_number(" ", last, output)?;
                write_number(" ", amount, output)?;
            }
            Instruction::Print { cell } => self.print(cell, letter.unwrap_or_default(), output)?,
            Instruction::Halt => output.write_all(b"HALT")?,
        }
        output.write_all(b"\n")
    }

    fn print(&mut self, cell: u32, letter: u8, output: &mut impl Write) -> io::Result<()> {
        let value = self.memory.value(cell);
        let difference = self.memory.difference(cell);
        write_number("PRINT ", cell, output)?;
        write_number("  cell ", cell, output)?;
        write_number(" = ", value, output)?;
        write_number(", cell ", cell - 1, output)?;
        write_number(" = ", value - difference, output)?;
        write_number(", difference ", difference, output)?;
        if difference >= 0 {
            write_number(", mod 26 = ", difference % 26, output)?;
        }
        output.write_all(b": '")?;
        output.write_all(&[letter])?;
        write_number("' at column ", self.column, output)?;
        self.column += 1;
        Ok(())
    }
}

impl Listing for VmListing<'_> {
    fn add(&mut self, _: Place, event: Event, output: &mut impl Write) -> io::Result<()> {
        match event {
            Event::Message { count } => {
                self.memory.clear();
                self.messages += 1;
                self.column = FIRST_COLUMN;
                self.left = count.into();
                writeln!(output, "message {}", self.messages)
            }
            Event::Instruction(instruction) => {
                self.left -= VmItem::Run(instruction).size();
                self.run(instruction, output)
            }
            Event::Unused(word) => {
                self.unused += 1;
                if self.unused <= UNUSED_SHOWN {
                    let title = if self.unused == 1 { "not run:" } else { "" };
                    write!(output, "{title} {}", visible(word.bytes()))?;
                }
                if self.unused == self.left { self.finish(output) } else { Ok(()) }
            }
            _ => Ok(()),
        }
    }

    fn finish(&mut self, output: &mut impl Write) -> io::Result<()> {
        let unused = self.unused;
        self.unused = 0;
        match unused {
            0 => Ok(()),
            1..=UNUSED_SHOWN => writeln!(output),
            _ => writeln!(output, " ... ({unused} words in all)"),
        }
    }
}

/// Writes a text and then a number. With `write!` in its place, a trace takes half as long again.
#[inline(always)]
fn write_number(text: &str, number: impl itoa::Integer, output: &mut impl Write) -> io::Result<()> {
    output.write_all(text.as_bytes())?;
    output.write_all(itoa::Buffer::new().format(number).as_bytes())
}
