//! The side and the cases of `cube`.

use std::io::{self, Write};

use decifra_core::{Event, Format, cube::Mode};

use super::item::Item;

/// The largest cube whose faces `trace` draws.
pub const DRAWN_SIDE: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum CubeItem {
    Side(i64),
    Number(i64),
    Coordinates([i64; 3]),
}

impl Item for CubeItem {
    const FORMAT: Format = Format::Cube;

    fn size(self) -> u64 {
        match self {
            Self::Side(_) => 0,
            Self::Number(_) | Self::Coordinates(_) => 1,
        }
    }

    fn write(items: impl Iterator<Item = Self> + Clone, output: &mut impl Write) -> io::Result<()> {
        let has_numbers = items.clone().any(|item| matches!(item, Self::Number(_)));
        let mode = if has_numbers { 'N' } else { 'C' };
        // All but the side are cases.
        let cases = items.clone().count().saturating_sub(1);
        for item in items {
            match item {
                Self::Side(side) => writeln!(output, "{side}\n{mode}\n{cases}")?,
                Self::Number(number) => writeln!(output, "{number}")?,
                Self::Coordinates([x, y, z]) => writeln!(output, "{x} {y} {z}")?,
            }
        }
        Ok(())
    }

    fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Header { cube, .. } => Self::Side(cube.side().into()),
            Event::Case { mode: Mode::Numbers, number, .. } => Self::Number(number as i64),
            Event::Case { cell, .. } => Self::Coordinates(cell.map(i64::from)),
            _ => return None,
        })
    }
}
