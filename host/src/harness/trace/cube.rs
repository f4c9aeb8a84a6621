//! Where each case of a `cube` input lies, in place of the statement's lost figures.

use std::io::{self, Write};

use decifra_core::cube::{Numbering, Walk};

use super::text::Text;

/// The largest cube whose faces are drawn.
pub const DRAWN_SIDE: u32 = 6;

pub fn trace(text: &mut Text<'_, '_>, walk: Walk, output: &mut impl Write) -> io::Result<()> {
    let Some((cube, by_number)) = heading(text, walk) else { return Ok(()) };
    writeln!(output, "{0}x{0}x{0}", cube.side())?;
    if cube.side() <= DRAWN_SIDE {
        draw(cube, output)?;
    }
    output.flush()?;
    while let Some(cell @ [x, y, z]) = case(text, cube, by_number) {
        let number = cube.number(cell).unwrap_or_default();
        if by_number {
            write!(output, "{number} corresponde a ({x},{y},{z})")?;
        } else {
            write!(output, "({x},{y},{z}) corresponde a {number}")?;
        }
        writeln!(output, "  {}; {}", face(z), diagonal(cube, cell))?;
        output.flush()?;
    }
    Ok(())
}

/// Reads the side, the mode and the count. Returns the cube, and true for mode `N`.
fn heading(text: &mut Text<'_, '_>, walk: Walk) -> Option<(Numbering, bool)> {
    let cube = Numbering::new(text.number(b"")?, walk)?;
    let by_number = text.word(b"")?.eq_ignore_ascii_case(b"N");
    text.word(b"")?;
    Some((cube, by_number))
}

fn case(text: &mut Text<'_, '_>, cube: Numbering, by_number: bool) -> Option<[u32; 3]> {
    if by_number {
        cube.coordinates(text.number(b"")?)
    } else {
        let mut coordinate = || text.number(b",()");
        Some([coordinate()?, coordinate()?, coordinate()?])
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
    let place = number(x, y) - number(low, high).min(number(high, low)) + 1;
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
