//! The instructions and unused words of `vm`.

use std::io::{self, Write};
use std::iter::Peekable;

use decifra_core::vm::{ADD, HALT, Instruction, PRINT};
use decifra_core::{Event, Format};

use super::item::Item;

#[derive(Clone, Copy, PartialEq)]
pub enum VmItem {
    Run(Instruction),
    /// A word after HALT.
    Unused(i32),
}

pub fn add(first: u32, last: u32, amount: i32) -> VmItem {
    VmItem::Run(Instruction::Add { first, last, amount })
}

pub fn print(cell: u32) -> VmItem {
    VmItem::Run(Instruction::Print { cell })
}

impl Item for VmItem {
    const FORMAT: Format = Format::Vm;

    fn size(self) -> u64 {
        match self {
            Self::Run(Instruction::Add { .. }) => 4,
            Self::Run(Instruction::Print { .. }) => 2,
            Self::Run(Instruction::Halt) | Self::Unused(_) => 1,
        }
    }

    fn write(items: impl Iterator<Item = Self> + Clone, output: &mut impl Write) -> io::Result<()> {
        let mut items = items.peekable();
        while items.peek().is_some() {
            write_message(&mut items, output)?;
        }
        writeln!(output, "0")
    }

    fn of(event: Event) -> Option<Self> {
        match event {
            Event::Instruction(instruction) => Some(Self::Run(instruction)),
            // A word that is no number breaks the statement, so 0 stands in for it.
            Event::Unused(word) => Some(Self::Unused(word.number().unwrap_or(0))),
            _ => None,
        }
    }
}

/// Takes one message off `items` and writes it. It goes over them twice, to write the count first.
pub fn write_message(
    items: &mut Peekable<impl Iterator<Item = VmItem> + Clone>,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut count = 0;
    take_words(&mut items.clone(), |_| {
        count += 1;
        Ok(())
    })?;
    write!(output, "{count}")?;
    let mut separator = '\n';
    take_words(items, |word| {
        write!(output, "{separator}{word}")?;
        separator = ' ';
        Ok(())
    })?;
    writeln!(output)
}

/// A message is its ADDs and PRINTs, a HALT, and unused words. If the items have no HALT, the
/// first unused word or their end stands for it.
fn take_words(
    items: &mut Peekable<impl Iterator<Item = VmItem>>,
    mut take: impl FnMut(i32) -> io::Result<()>,
) -> io::Result<()> {
    while let Some(VmItem::Run(instruction)) = items.next() {
        match instruction {
            Instruction::Add { first, last, amount } => {
                take(ADD)?;
                take(first as i32)?;
                take(last as i32)?;
                take(amount)?;
            }
            Instruction::Print { cell } => {
                take(PRINT)?;
                take(cell as i32)?;
            }
            Instruction::Halt => break,
        }
    }
    take(HALT)?;
    while let Some(VmItem::Unused(word)) = items.next_if(|item| matches!(item, VmItem::Unused(_))) {
        take(word)?;
    }
    Ok(())
}
