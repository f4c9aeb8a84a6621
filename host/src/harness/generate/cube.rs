//! Generated `cube` cases.

use std::io::{self, Write};
use std::iter;

use decifra_core::Format;
use decifra_core::cube::MAX_SIDE;

use super::cube_corners::{corners, every_cell};
use super::inputs::{Inputs, Shape};
use super::rng::Rng;
use crate::harness::statement::MAX_CASES;

/// From this side on, every cell with z in the upper half has a number above 2³².
const LARGE_SIDE: i64 = 2050;
/// The cells of the cubes of sides 1, 2, 3 and 31.
const CUBES: &[u64] = &[1, 8, 27, 29_791];
/// The first side whose numbers pass 2³¹, and the largest odd and even sides.
const SIDES: &[u64] = &[1291, 29_999, 30_000];

pub struct CubeInputs;

#[derive(Clone, Copy, PartialEq)]
pub enum CubeItem {
    Side(i64),
    Number(i64),
    Coordinates([i64; 3]),
}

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

impl Inputs for CubeInputs {
    type Item = CubeItem;
    type Kind = CubeKind;

    const FORMAT: Format = Format::Cube;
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

    fn write(
        mut items: impl Iterator<Item = CubeItem> + Clone,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let mode =
            if items.clone().any(|item| matches!(item, CubeItem::Number(_))) { 'N' } else { 'C' };
        let cases = items.clone().count().saturating_sub(1);
        items.try_for_each(|item| match item {
            CubeItem::Side(side) => writeln!(output, "{side}\n{mode}\n{cases}"),
            CubeItem::Number(number) => writeln!(output, "{number}"),
            CubeItem::Coordinates([x, y, z]) => writeln!(output, "{x} {y} {z}"),
        })
    }

    fn parse(text: &str) -> Vec<CubeItem> {
        let words =
            text.split(|any: char| !any.is_ascii_digit()).filter_map(|word| word.parse().ok());
        let [side, count, cases @ ..] = &words.collect::<Vec<i64>>()[..] else { return Vec::new() };
        let by_number =
            text.split_whitespace().nth(1).is_some_and(|mode| ["N", "n"].contains(&mode));
        let cases = cases.chunks_exact(if by_number { 1 } else { 3 }).map(|case| match *case {
            [x, y, z] => CubeItem::Coordinates([x, y, z]),
            _ => CubeItem::Number(case[0]),
        });
        iter::once(CubeItem::Side(*side)).chain(cases.take(*count as usize)).collect()
    }

    fn map_numbers(item: CubeItem, mut change: impl FnMut(i64) -> i64) -> CubeItem {
        match item {
            CubeItem::Side(side) => CubeItem::Side(change(side)),
            CubeItem::Number(number) => CubeItem::Number(change(number)),
            CubeItem::Coordinates(cell) => CubeItem::Coordinates(cell.map(change)),
        }
    }

    fn belong_together(_: &CubeItem, _: &CubeItem) -> bool {
        true
    }

    /// The same cases in smaller cubes. A mistake often depends on a cell's being first or last, on
    /// its face or in the cube, so each value keeps its distance from the nearer end of its range.
    fn miniatures(items: &[CubeItem]) -> Vec<Vec<CubeItem>> {
        let Some(&CubeItem::Side(old)) = items.first() else { return Vec::new() };
        let squeeze = |value: i64, old: i64, new: i64| {
            if 2 * value <= old { value.min(new) } else { (new - (old - value)).max(1) }
        };
        let resize = |item: CubeItem, new: i64| match item {
            CubeItem::Side(_) => CubeItem::Side(new),
            CubeItem::Coordinates(cell) => {
                CubeItem::Coordinates(cell.map(|it| squeeze(it, old, new)))
            }
            CubeItem::Number(number) => {
                let z = squeeze((number - 1) / (old * old) + 1, old, new);
                let step = squeeze((number - 1) % (old * old) + 1, old * old, new * new);
                CubeItem::Number((z - 1) * new * new + step)
            }
        };
        let sides =
            [1, 2, 3, 4, old / 2, old / 2 + 1].into_iter().filter(|side| (1..old).contains(side));
        sides.map(|side| items.iter().map(|&item| resize(item, side)).collect()).collect()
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
        // Few cases get a small cube, in which a mistake is easy to see.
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
