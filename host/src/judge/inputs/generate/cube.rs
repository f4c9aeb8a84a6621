//! Generated `cube` cases.

use std::iter;

use decifra_core::cube::MAX_SIDE;

use super::cube_corners::{corners, every_cell};
use super::rng::Rng;
use super::shape::{Generate, Shape};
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
    Largest { by_number: bool },
    EveryCell { by_number: bool },
    Corners { by_number: bool },
}

impl Generate for CubeItem {
    type Kind = CubeKind;

    const EXAMPLES: &[&str] = &["3\nN\n5\n1\n2\n3\n9\n10\n", "4\nC\n3\n1 1 1\n4 1 1\n1 4 1\n"];
    const SHAPES: &[Shape<CubeKind>] = &[
        Shape::new(CubeKind::Random, "random", "any cells", &[MAX_CASES]),
        Shape::new(CubeKind::Limits, "limits", "the limits of every field", &[MAX_CASES]),
        Shape::new(CubeKind::DiagonalEnds, "diagonal-ends", "the ends of diagonals", &[MAX_CASES]),
        Shape::new(
            CubeKind::EvenFaces,
            "even-faces",
            "faces that are walked backwards",
            &[MAX_CASES],
        ),
        Shape::new(CubeKind::LargeNumbers, "large-numbers", "numbers past 32 bits", &[MAX_CASES]),
        Shape::new(
            CubeKind::Largest { by_number: true },
            "largest-n",
            "side 30,000 in mode N",
            &[MAX_CASES],
        )
        .by_default(MAX_CASES),
        Shape::new(
            CubeKind::Largest { by_number: false },
            "largest-c",
            "side 30,000 in mode C",
            &[MAX_CASES],
        )
        .by_default(MAX_CASES),
        Shape::new(
            CubeKind::EveryCell { by_number: true },
            "every-cell-n",
            "all of a small cube, in mode N",
            CUBES,
        ),
        Shape::new(
            CubeKind::EveryCell { by_number: false },
            "every-cell-c",
            "all of a small cube, in mode C",
            CUBES,
        ),
        Shape::new(
            CubeKind::Corners { by_number: true },
            "corners-n",
            "the edges of a cube whose side is the size, in mode N",
            SIDES,
        ),
        Shape::new(
            CubeKind::Corners { by_number: false },
            "corners-c",
            "the same in mode C",
            SIDES,
        ),
    ];
    const MAX_SIZE: u64 = MAX_CASES;

    fn generate(kind: CubeKind, seed: u64, size: u64) -> impl Iterator<Item = CubeItem> + Clone {
        let items = match kind {
            CubeKind::EveryCell { by_number } => every_cell(by_number, size),
            CubeKind::Corners { by_number } => corners(by_number, size),
            _ => random(kind, seed, size).collect(),
        };
        items.into_iter()
    }
}

fn random(kind: CubeKind, seed: u64, size: u64) -> impl Iterator<Item = CubeItem> {
    let mut rng = Rng::new(seed);
    let by_number =
        if let CubeKind::Largest { by_number } = kind { by_number } else { rng.one_in(2) };
    let side = match kind {
        CubeKind::Limits => rng.near_limit(1, MAX_SIDE.into()),
        CubeKind::LargeNumbers => rng.between(LARGE_SIDE, MAX_SIDE.into()),
        CubeKind::Largest { .. } => MAX_SIDE.into(),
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
        CubeKind::Limits => [rng.near_limit(1, side), rng.near_limit(1, side)],
        CubeKind::DiagonalEnds => rng.pick(&[[any, edge], [edge, any]]),
        _ => [any, rng.between(1, side)],
    }
}
