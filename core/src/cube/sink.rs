//! What receives the header and the cases of `cube`, and the lines that they print.

use super::numbering::Numbering;
use super::rules::Mode;
use crate::stream::Queue;

/// What stands between a case and its answer.
pub(crate) const CORRESPONDS: &[u8; 15] = b" corresponde a ";

pub(crate) trait CubeSink {
    fn header(&mut self, cube: Numbering, mode: Mode, cases: u32, output: &mut Queue);

    fn case(&mut self, mode: Mode, number: u64, cell: [u32; 3], output: &mut Queue);
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Printer;

impl CubeSink for Printer {
    /// Writes the size, as in `3x3x3`.
    #[inline(always)]
    fn header(&mut self, cube: Numbering, _: Mode, _: u32, output: &mut Queue) {
        for &after in b"xx\n" {
            output.push_small_number(cube.side).push(after);
        }
    }

    #[inline(always)]
    fn case(&mut self, mode: Mode, number: u64, cell: [u32; 3], output: &mut Queue) {
        match mode {
            Mode::Numbers => push_cell(output.push_number(number).push_text(CORRESPONDS), cell),
            Mode::Coordinates => push_cell(output, cell).push_text(CORRESPONDS).push_number(number),
        }
        .push(b'\n');
    }
}

/// Writes `(x,y,z)`.
fn push_cell(output: &mut Queue, cell: [u32; 3]) -> &mut Queue {
    let mut before = b'(';
    for &coordinate in &cell {
        output.push(before).push_small_number(coordinate);
        before = b',';
    }
    output.push(b')')
}
