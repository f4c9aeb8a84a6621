//! Where each case of a `cube` input lies, in place of the statement's lost figures.

use std::io::{self, Write};

use decifra_core::Format;
use decifra_core::cube::{Cube, Numbering, Walk};

use crate::decode::{conclude, run};
use crate::failure::Failure;
use crate::input::Input;
use crate::output::Output;

/// The largest cube whose faces are drawn.
const SMALL_SIDE: u32 = 6;

pub fn trace(mut input: Input, walk: Walk) -> Result<(), Failure> {
    let ran = Output::buffered(|output| {
        let explainer = Explainer { output, walk, numbering: None, line: String::new() };
        Ok(run(&mut Cube::new(walk), &mut input, explainer))
    })?;
    conclude(input, Format::Cube, ran)
}

/// Takes the decoder's output, and passes each line on with its explanation.
struct Explainer<W> {
    output: W,
    walk: Walk,
    /// It is known once the first line, `NxNxN`, has come.
    numbering: Option<Numbering>,
    line: String,
}

impl<W: Write> Write for Explainer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if byte == b'\n' {
                self.explain_line()?;
                self.line.clear();
            } else {
                self.line.push(byte.into());
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl<W: Write> Explainer<W> {
    fn explain_line(&mut self) -> io::Result<()> {
        let line = &self.line;
        let [x, y, z] = three_numbers(line).ok_or(io::ErrorKind::InvalidData)?;
        let Some(numbering) = self.numbering else {
            self.numbering = Numbering::new(x, self.walk);
            writeln!(self.output, "{line}")?;
            let small = self.numbering.filter(|cube| cube.side() <= SMALL_SIDE);
            return small.map_or(Ok(()), |cube| draw(cube, &mut self.output));
        };
        let side = numbering.side();
        let number = |x, y| numbering.number([x, y, z]).unwrap_or_default();
        // The diagonal is the cells that have this sum, and it is walked from one of its two ends.
        let sum = x + y;
        let high = side.min(sum - 1);
        let low = sum - high;
        let place = number(x, y) - number(low, high).min(number(high, low)) + 1;
        let diagonal = if z % 2 == 1 { sum - 1 } else { 2 * side + 1 - sum };
        writeln!(
            self.output,
            "{line}  {}; diagonal {diagonal} of {} (x + y = {sum}), cell {place} of {}",
            face(z),
            2 * side - 1,
            high - low + 1
        )
    }
}

/// The coordinates in a line of output, or the three sides in its first line.
fn three_numbers(line: &str) -> Option<[u32; 3]> {
    let start = line.find('(').map_or(0, |at| at + 1);
    let mut numbers = line[start..].split([',', ')', 'x']).map(|word| word.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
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
