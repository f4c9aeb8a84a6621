//! Generated `cube` cases.

use std::iter;

use decifra_core::cube::{MAX_SIDE, Mode};

use super::cube_corners::{corners, every_cell};
use super::rng::Rng;
use super::shape::{Generate, SMALL_SIZE, Shape};
use crate::inputs::items::CubeItem;
use crate::inputs::statement::limits::MAX_CASES;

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
    const SHAPES: &[Shape<CubeKind>] = &[
        Shape {
            kind: CubeKind::Random,
            name: "random",
            aim: "any cells",
            default_size: SMALL_SIZE,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::Limits,
            name: "limits",
            aim: "the limits of every field",
            default_size: SMALL_SIZE,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::DiagonalEnds,
            name: "diagonal-ends",
            aim: "the ends of diagonals",
            default_size: SMALL_SIZE,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::EvenFaces,
            name: "even-faces",
            aim: "faces that are walked backwards",
            default_size: SMALL_SIZE,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::LargeNumbers,
            name: "large-numbers",
            aim: "numbers past 32 bits",
            default_size: SMALL_SIZE,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::Largest(Mode::Numbers),
            name: "largest-n",
            aim: "side 30,000, in mode N",
            default_size: MAX_CASES,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::Largest(Mode::Coordinates),
            name: "largest-c",
            aim: "side 30,000, in mode C",
            default_size: MAX_CASES,
            full_sizes: &[MAX_CASES],
        },
        Shape {
            kind: CubeKind::EveryCell(Mode::Numbers),
            name: "every-cell-n",
            aim: "all of a small cube, in mode N",
            default_size: SMALL_SIZE,
            full_sizes: CUBES,
        },
        Shape {
            kind: CubeKind::EveryCell(Mode::Coordinates),
            name: "every-cell-c",
            aim: "all of a small cube, in mode C",
            default_size: SMALL_SIZE,
            full_sizes: CUBES,
        },
        Shape {
            kind: CubeKind::Corners(Mode::Numbers),
            name: "corners-n",
            aim: "the edges of a cube whose side is the size, in mode N",
            default_size: SMALL_SIZE,
            full_sizes: SIDES,
        },
        Shape {
            kind: CubeKind::Corners(Mode::Coordinates),
            name: "corners-c",
            aim: "the edges of a cube whose side is the size, in mode C",
            default_size: SMALL_SIZE,
            full_sizes: SIDES,
        },
    ];
    const MAX_SIZE: u64 = MAX_CASES;

    fn generate(kind: CubeKind, seed: u64, size: u64) -> impl Iterator<Item = CubeItem> + Clone {
        let items = match kind {
            CubeKind::EveryCell(mode) => every_cell(mode, size),
            CubeKind::Corners(mode) => corners(mode, size),
            _ => random(kind, seed, size).collect(),
        };
        items.into_iter()
    }
}

fn random(kind: CubeKind, seed: u64, size: u64) -> impl Iterator<Item = CubeItem> {
    let mut rng = Rng::new(seed);
    let by_number = match kind {
        CubeKind::Largest(mode) => mode == Mode::Numbers,
        _ => rng.one_in(2),
    };
    let side = match kind {
        CubeKind::Limits => rng.near_limit(1, MAX_SIDE.into()),
        CubeKind::LargeNumbers => rng.between(LARGE_SIDE, MAX_SIDE.into()),
        CubeKind::Largest(_) => MAX_SIDE.into(),
        // An input with few cases gets a small cube, in which a mistake is easy to see.
        _ => rng.between(2, (size as i64 + 2).min(MAX_SIDE.into())),
    };
    let cases = (0..size).map(move |_| {
        let z = match kind {
            CubeKind::Limits => rng.near_limit(1, side),
            CubeKind::EvenFaces => 2 * rng.between(1, side / 2),
            CubeKind::LargeNumbers => rng.between(side / 2 + 1, side),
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
        CubeKind::Limits => rng.near_limit(1, side * side),
        CubeKind::DiagonalEnds => {
            let any = rng.between(1, side);
            let length = rng.pick(&[any, side]);
            // This is the last step of the diagonal of that length, or the first of the next.
            let end = length * (length + 1) / 2 + rng.between(0, 1);
            let mirrored_end = side * side + 1 - end;
            rng.pick(&[end, mirrored_end])
        }
        _ => rng.between(1, side * side),
    }
}

/// The x and y of a cell.
fn cell(kind: CubeKind, side: i64, rng: &mut Rng) -> [i64; 2] {
    let any = rng.between(1, side);
    let edge = rng.pick(&[1, side]);
    match kind {
        CubeKind::Limits => {
            let x = rng.near_limit(1, side);
            let y = rng.near_limit(1, side);
            [x, y]
        }
        CubeKind::DiagonalEnds => rng.pick(&[[any, edge], [edge, any]]),
        _ => [any, rng.between(1, side)],
    }
}
