//! Generated `cube` cases.

use std::iter;

use decifra_core::cube::{MAX_SIDE, Mode, Mode::*};

use self::CubeKind::*;
use super::cube_corners::{corners, every_cell};
use super::rng::Rng;
use super::shape::{Generate, Shape, large, shape};
use crate::judge::inputs::items::CubeItem;
use crate::judge::inputs::statement::limits::MAX_CASES;

/// From this side on, every cell with z in the upper half has a number above 2³².
const LARGE_SIDE: i64 = 2050;
/// The cells of the cubes of sides 1, 2, 3 and 31.
const CUBES: &[u64] = &[1, 8, 27, 29_791];
/// The first side whose numbers pass 2³¹, and the largest odd and even sides.
const SIDES: &[u64] = &[1291, 29_999, 30_000];

#[derive(Clone, Copy, PartialEq)]
pub enum CubeKind {
    Random,
    Limits,
    DiagonalEnds,
    EvenFaces,
    LargeNumbers,
    Largest(Mode),
    EveryCell(Mode),
    Corners(Mode),
}

impl Generate for CubeItem {
    type Kind = CubeKind;

    const EXAMPLES: &[&str] = &["3\nN\n5\n1\n2\n3\n9\n10\n", "4\nC\n3\n1 1 1\n4 1 1\n1 4 1\n"];
    #[rustfmt::skip] // A table is easier to read with a row on each line.
    const SHAPES: &[Shape<CubeKind>] = &[
        shape(Random, "random", "any cells", &[MAX_CASES]),
        shape(Limits, "limits", "the limits of every field", &[MAX_CASES]),
        shape(DiagonalEnds, "diagonal-ends", "the ends of diagonals", &[MAX_CASES]),
        shape(EvenFaces, "even-faces", "faces that are walked backwards", &[MAX_CASES]),
        shape(LargeNumbers, "large-numbers", "numbers past 32 bits", &[MAX_CASES]),
        large(Largest(Numbers), "largest-n", "side 30,000 in mode N", &[MAX_CASES]),
        large(Largest(Coordinates), "largest-c", "side 30,000 in mode C", &[MAX_CASES]),
        shape(EveryCell(Numbers), "every-cell-n", "all of a small cube, in mode N", CUBES),
        shape(EveryCell(Coordinates), "every-cell-c", "all of a small cube, in mode C", CUBES),
        shape(Corners(Numbers), "corners-n", "the edges of a cube whose side is the size, in mode N", SIDES),
        shape(Corners(Coordinates), "corners-c", "the same in mode C", SIDES),
    ];
    const MAX_SIZE: u64 = MAX_CASES;

    fn generate(kind: CubeKind, seed: u64, size: u64) -> impl Iterator<Item = CubeItem> + Clone {
        let items = match kind {
            EveryCell(mode) => every_cell(mode, size),
            Corners(mode) => corners(mode, size),
            _ => random(kind, seed, size).collect(),
        };
        items.into_iter()
    }
}

fn random(kind: CubeKind, seed: u64, size: u64) -> impl Iterator<Item = CubeItem> {
    let mut rng = Rng::new(seed);
    let by_number = if let Largest(mode) = kind { mode == Numbers } else { rng.one_in(2) };
    let side = match kind {
        Limits => rng.near_limit(1, MAX_SIDE.into()),
        LargeNumbers => rng.between(LARGE_SIDE, MAX_SIDE.into()),
        Largest(_) => MAX_SIDE.into(),
        // An input with few cases gets a small cube, in which a mistake is easy to see.
        _ => rng.between(2, (size as i64 + 2).min(MAX_SIDE.into())),
    };
    let cases = (0..size).map(move |_| {
        let z = match kind {
            Limits => rng.near_limit(1, side),
            EvenFaces => 2 * rng.between(1, side / 2),
            LargeNumbers => rng.between(side / 2 + 1, side),
            _ => rng.between(1, side),
        };
        if by_number {
            CubeItem::Number((z - 1) * side * side + step(kind, side, &mut rng))
        } else {
            let [x, y] = cell(kind, side, &mut rng);
            CubeItem::Coordinates([x, y, z])
        }
    });
    iter::once(CubeItem::Side(side)).chain(cases)
}

/// A place along the walk of one face, from 1.
fn step(kind: CubeKind, side: i64, rng: &mut Rng) -> i64 {
    match kind {
        Limits => rng.near_limit(1, side * side),
        DiagonalEnds => {
            let any = rng.between(1, side);
            let diagonal = rng.pick(&[any, side]);
            let end = diagonal * (diagonal + 1) / 2 + rng.between(0, 1);
            rng.pick(&[end, side * side + 1 - end])
        }
        _ => rng.between(1, side * side),
    }
}

/// The x and y of a cell.
fn cell(kind: CubeKind, side: i64, rng: &mut Rng) -> [i64; 2] {
    let any = rng.between(1, side);
    let edge = rng.pick(&[1, side]);
    match kind {
        Limits => [rng.near_limit(1, side), rng.near_limit(1, side)],
        DiagonalEnds => rng.pick(&[[any, edge], [edge, any]]),
        _ => [any, rng.between(1, side)],
    }
}
