//! The pairs of `plang`.

use std::io::{self, Write};

use decifra_core::{Event, Format};

use super::item::Item;

#[derive(Clone, Copy, PartialEq)]
pub enum PlangItem {
    /// A `p`, and this byte.
    Pair(u8),
    /// A byte that has no `p`. No shape has any, but a user's own input may.
    Bare(u8),
    LineEnd,
}

impl Item for PlangItem {
    const FORMAT: Format = Format::Plang;

    fn size(self) -> u64 {
        match self {
            Self::Pair(_) => 2,
            Self::Bare(_) => 1,
            Self::LineEnd => 0,
        }
    }

    fn write(items: impl Iterator<Item = Self> + Clone, output: &mut impl Write) -> io::Result<()> {
        let mut last = Self::LineEnd;
        for item in items.chain([Self::LineEnd]) {
            match item {
                Self::Pair(byte) => output.write_all(&[b'p', byte])?,
                Self::Bare(byte) => output.write_all(&[byte])?,
                // The statement allows no empty line.
                Self::LineEnd if last == Self::LineEnd => {}
                Self::LineEnd => output.write_all(b"\n")?,
            }
            last = item;
        }
        Ok(())
    }

    fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Pair { p: Some(_), byte } => Self::Pair(byte),
            Event::Pair { p: None, byte } => Self::Bare(byte),
            _ => Self::LineEnd,
        })
    }
}
