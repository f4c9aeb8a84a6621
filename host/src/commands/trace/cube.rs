//! Where each case of a `cube` input lies, in place of the statement's lost figures.

use std::io::{self, Write};

use decifra_core::cube::{Mode, Numbering};
use decifra_core::{Event, Place};

use super::Listing;
use crate::inputs::items::DRAWN_SIDE;

#[derive(Default)]
pub struct CubeListing {
    /// It is known once the header has come.
    cube: Option<Numbering>,
}

impl Listing for CubeListing {
    fn add(&mut self, _: Place, event: Event, output: &mut impl Write) -> io::Result<()> {
        if let Event::Header { cube, .. } = event {
            self.cube = Some(cube);
            let side = cube.side();
            writeln!(output, "{side}x{side}x{side}")?;
            if side <= DRAWN_SIDE {
                draw(cube, output)?;
            }
        } else if let Event::Case { mode, number, cell } = event
            && let Some(cube) = self.cube
        {
            let [x, y, z] = cell;
            match mode {
                Mode::Numbers => write!(output, "{number} corresponde a ({x},{y},{z})")?,
                Mode::Coordinates => write!(output, "({x},{y},{z}) corresponde a {number}")?,
            }
            writeln!(output, "  {}; {}", face(z), diagonal(cube, cell))?;
        }
        Ok(())
    }
}

/// Which diagonal of its face a cell is on, and where, both in the order of the walk.
fn diagonal(cube: Numbering, [x, y, z]: [u32; 3]) -> String {
    let side = cube.side();
    let number = |x, y| cube.number([x, y, z]).unwrap_or_default();
    // The diagonal is the cells that have this sum, and it is walked from one of its two ends.
    let sum = x + y;
    let high = side.min(sum - 1);
    let low = sum - high;
    let first_number = number(low, high).min(number(high, low));
    let place = number(x, y) - first_number + 1;
    let diagonal = if z % 2 == 1 { sum - 1 } else { 2 * side + 1 - sum };
    let diagonals = 2 * side - 1;
    let cells = high - low + 1;
    format!("diagonal {diagonal} of {diagonals} (x + y = {sum}), cell {place} of {cells}")
}

fn face(z: u32) -> String {
    format!("face {z}, {}", if z % 2 == 1 { "forwards" } else { "backwards" })
}

fn draw(cube: Numbering, output: &mut impl Write) -> io::Result<()> {
    let range = || 1..=cube.side();
    for z in range() {
        let heading: String = range().map(|x| format!("  x={x}")).collect();
        writeln!(output, "\n{}\n   {heading}", face(z))?;
        for y in range() {
            let numbers = range().filter_map(|x| cube.number([x, y, z]));
            let row: String = numbers.map(|number| format!("{number:5}")).collect();
            writeln!(output, "y={y}{row}")?;
        }
    }
    writeln!(output)
}
