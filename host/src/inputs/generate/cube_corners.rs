//! The `cube` shapes that reach the statement's limits by construction. The size chooses the side.

use decifra_core::cube::Mode;

use crate::inputs::items::CubeItem;

/// Every cell of the largest cube that has no more than `size`.
pub fn every_cell(mode: Mode, size: u64) -> Vec<CubeItem> {
    let side = (1_i64..).take_while(|side| side.pow(3) <= size as i64).last().unwrap_or(1);
    let mut cases = Vec::new();
    for z in 1..=side {
        for y in 1..=side {
            for x in 1..=side {
                cases.push(match mode {
                    Mode::Numbers => CubeItem::Number(cases.len() as i64 + 1),
                    Mode::Coordinates => CubeItem::Coordinates([x, y, z]),
                });
            }
        }
    }
    input(side, cases.into_iter(), size)
}

/// The ends of diagonals, in both halves of the first two faces and the last two. The shortest come
/// first, and then the longest, where a square root is most easily rounded the wrong way.
pub fn corners(mode: Mode, size: u64) -> Vec<CubeItem> {
    let side = size as i64;
    let lengths = (1..=side.min(3)).chain((1..=side).rev());
    let cases = lengths.flat_map(|length| on_diagonal(mode, side, length));
    input(side, cases, size)
}

/// Three cells at or near the diagonal of this `length` on each of four faces. Each comes after its
/// mirror image in the other half of the face.
fn on_diagonal(mode: Mode, side: i64, length: i64) -> Vec<CubeItem> {
    let area = side * side;
    let last_step = length * (length + 1) / 2;
    let middle = [length / 2 + 1, (length + 1) / 2];
    let mut cases = Vec::new();
    for z in [side, side - 1, 2, 1] {
        let z = z.clamp(1, side);
        match mode {
            Mode::Numbers => {
                let faces_before = (z - 1) * area;
                for step in [last_step - 1, last_step, last_step + 1] {
                    let step = step.clamp(1, area);
                    cases.push(CubeItem::Number(faces_before + area + 1 - step));
                    cases.push(CubeItem::Number(faces_before + step));
                }
            }
            Mode::Coordinates => {
                for [x, y] in [[length, 1], [1, length], middle] {
                    cases.push(CubeItem::Coordinates([side + 1 - x, side + 1 - y, z]));
                    cases.push(CubeItem::Coordinates([x, y, z]));
                }
            }
        }
    }
    cases
}

/// An input of `size` cases, for which the `cases` are repeated or cut short.
fn input(side: i64, cases: impl Iterator<Item = CubeItem> + Clone, size: u64) -> Vec<CubeItem> {
    let mut items = vec![CubeItem::Side(side)];
    items.extend(cases.cycle().take(size as usize));
    items
}
