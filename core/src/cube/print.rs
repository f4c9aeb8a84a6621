//! What `cube` prints.

use super::rules::{CubeEvent, CubeRules, Mode};
use crate::print::{Print, Queue};
use crate::rules::Taken;

/// What stands between a case and its answer.
pub(crate) const CORRESPONDS: &[u8; 15] = b" corresponde a ";

impl Print<()> for CubeRules {
    #[inline(always)]
    fn print(event: CubeEvent, _: &mut (), queue: &mut Queue) -> Taken<u8> {
        match event {
            // The header prints the size, as in `3x3x3`.
            CubeEvent::Header { cube, .. } => {
                for &after in b"xx\n" {
                    queue.push_small_number(cube.side).push(after);
                }
            }
            CubeEvent::Case { mode: Mode::Numbers, number, cell } => {
                push_cell(queue.push_number(number).push_text(CORRESPONDS), cell).push(b'\n');
            }
            CubeEvent::Case { mode: Mode::Coordinates, number, cell } => {
                push_cell(queue, cell).push_text(CORRESPONDS).push_number(number).push(b'\n');
            }
        }
        Ok(None)
    }
}

/// Writes `(x,y,z)`.
fn push_cell(queue: &mut Queue, cell: [u32; 3]) -> &mut Queue {
    let mut before = b'(';
    for &coordinate in &cell {
        queue.push(before).push_small_number(coordinate);
        before = b',';
    }
    queue.push(b')')
}
