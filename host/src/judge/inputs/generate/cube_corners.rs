//! The `cube` shapes that reach the statement's limits by construction. The size chooses the side.

use std::iter::once;

use decifra_core::cube::Mode;

use crate::judge::inputs::items::CubeItem;

/// Every cell of the largest cube that has no more than `size`.
pub fn every_cell(mode: Mode, size: u64) -> Vec<CubeItem> {
    let side = (1_i64..).take_while(|side| side.pow(3) <= size as i64).last().unwrap_or(1);
    let cases = (0..side.pow(3)).map(|index| match mode {
        Mode::Numbers => CubeItem::Number(index + 1),
        Mode::Coordinates => CubeItem::Coordinates(
            [index, index / side, index / side / side].map(|it| it % side + 1),
        ),
    });
    input(side, cases, size)
}

/// The ends of diagonals, in both halves of the first two faces and the last two. The shortest come
/// first, and then the longest, where a square root is most easily rounded the wrong way.
pub fn corners(mode: Mode, size: u64) -> Vec<CubeItem> {
    let side = size as i64;
    let area = side * side;
    let lengths = (1..=side.min(3)).chain((1..=side).rev());
    let faces =
        lengths.flat_map(|length| [side, side - 1, 2, 1].map(|z| (length, z.clamp(1, side))));
    let cases = faces.flat_map(|(length, z)| {
        let end = length * (length + 1) / 2;
        let steps = [end - 1, end, end + 1].map(|step| step.clamp(1, area));
        let cells = [[length, 1], [1, length], [length / 2 + 1, (length + 1) / 2]];
        steps.into_iter().zip(cells).flat_map(move |(step, [x, y])| match mode {
            Mode::Numbers => {
                [area + 1 - step, step].map(|step| CubeItem::Number((z - 1) * area + step))
            }
            Mode::Coordinates => {
                [[side + 1 - x, side + 1 - y, z], [x, y, z]].map(CubeItem::Coordinates)
            }
        })
    });
    input(side, cases, size)
}

fn input(side: i64, cases: impl Iterator<Item = CubeItem> + Clone, size: u64) -> Vec<CubeItem> {
    once(CubeItem::Side(side)).chain(cases.cycle().take(size as usize)).collect()
}
