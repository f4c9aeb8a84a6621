//! The cube's numbering, cell by cell.

use decifra_core::cube::{Numbering, Walk};
use decifra_reference::{Face, walk_cell_by_cell};
use decifra_tests::inputs::cell_of_number;
use decifra_tests::{Cuts, Format, by_slices, check, with_decoder};

const WALKS: [(Format, bool); 2] = [(Format::Cube, true), (Format::ParallelCube, false)];

/// Asserts that each number and its cell convert into one another.
fn converts(format: Format, side: i64, cells: &[(i64, [i64; 3])]) {
    let decode = |mode, cases: String| {
        let input = format!("{side} {mode} {}\n{cases}", cells.len());
        let output = with_decoder(format, |decoder| {
            by_slices(decoder, input.as_bytes(), &Cuts::whole()).0.output
        });
        String::from_utf8(output).unwrap()
    };
    let texts: Vec<_> =
        cells.iter().map(|(k, [x, y, z])| (k.to_string(), format!("({x},{y},{z})"))).collect();
    let by_number = decode('N', texts.iter().flat_map(|(k, _)| [k, "\n"]).collect());
    let by_cell = decode('C', texts.iter().flat_map(|(_, cell)| [cell, "\n"]).collect());
    let mut lines = by_number.lines().zip(by_cell.lines()).skip(1);
    for (k, cell) in &texts {
        let (one, other) = lines.next().unwrap();
        assert_eq!(one.split_once(" corresponde a "), Some((&k[..], &cell[..])));
        assert_eq!(other.split_once(" corresponde a "), Some((&cell[..], &k[..])));
    }
}

#[test]
fn every_cell_up_to_side_20() {
    for (format, zigzag) in WALKS {
        for side in 1..=20 {
            let cells: Vec<_> = (1..).zip(walk_cell_by_cell(side, zigzag)).collect();
            converts(format, side, &cells);
            let walk = if zigzag { Walk::Zigzag } else { Walk::Parallel };
            let numbering = Numbering::new(side as u32, walk).unwrap();
            for &(k, cell) in &cells {
                let (k, cell) = (k as u64, cell.map(|it| it as u32));
                assert_eq!(
                    (numbering.number(cell), numbering.coordinates(k)),
                    (Some(k), Some(cell))
                );
            }
            let face = Face::new(side, zigzag);
            for &(k, [x, y, _]) in &cells[..(side * side) as usize] {
                assert_eq!(
                    (face.step(x, y), face.cell(k)),
                    (k, (x, y)),
                    "the two references differ"
                );
            }
        }
    }
}

#[test]
fn a_numbering_refuses_what_is_outside_the_cube() {
    assert_eq!([0, 30_001].map(|side| Numbering::new(side, Walk::Zigzag)), [None; 2]);
    let cube = Numbering::new(30_000, Walk::Zigzag).unwrap();
    assert_eq!([0, 30_000_u64.pow(3) + 1, u64::MAX].map(|k| cube.coordinates(k)), [None; 3]);
    assert_eq!([[0, 1, 1], [1, 30_001, 1], [1, 1, u32::MAX]].map(|it| cube.number(it)), [None; 3]);
}

#[test]
fn the_ends_of_every_diagonal_of_the_largest_sides() {
    for (format, zigzag) in WALKS {
        for side in [29_999, 30_000] {
            let face = Face::new(side, zigzag);
            let edge = (1..=side).flat_map(|it| [(1, it), (it, 1), (side, it), (it, side)]);
            // The last face is walked forwards at one side, and backwards at the other.
            let number = |step| {
                if side % 2 == 1 {
                    side.pow(3) - side * side + step
                } else {
                    side.pow(3) + 1 - step
                }
            };
            converts(
                format,
                side,
                &edge.map(|(x, y)| (number(face.step(x, y)), [x, y, side])).collect::<Vec<_>>(),
            );
        }
    }
}

#[test]
fn the_references_computed_face_is_its_walked_one() {
    for (n, zigzag) in (1..=100).chain([29_999, 30_000]).flat_map(|n| [(n, true), (n, false)]) {
        let faces = [Face::new(n, zigzag), Face::computed(n, zigzag)];
        for (x, y) in (1..=n).flat_map(|it| [(1, it), (it, 1), (n, it), (it, n)]) {
            let step = faces[0].step(x, y);
            assert_eq!((faces[1].step(x, y), faces[1].cell(step)), (step, (x, y)));
        }
    }
}

/// The vector path keeps a number as its two parts, above and below 10⁷.
#[test]
fn numbers_on_both_sides_of_a_power_of_ten() {
    let face = Face::new(29_999, true);
    let numbers = (3..=13).flat_map(|power| (-130..=130).map(move |by| 2 * 10_i64.pow(power) + by));
    let cells = numbers.map(|k| (k, cell_of_number(k, 29_999, &face)));
    converts(Format::Cube, 29_999, &cells.collect::<Vec<_>>());
}

#[test]
fn no_separator_becomes_part_of_a_long_number() {
    for separator in [" ", "\t", "\r\n", "\r\0", " \u{a0}", "\n\u{feff}"] {
        let input = format!("30000 N 99 1{}", format!("{separator}00000007").repeat(98));
        assert_eq!(check(Format::Cube, input.as_bytes(), &Cuts::whole()).ending, "Done");
    }
}

#[test]
fn the_two_walks_are_the_documented_ones() {
    for (zigzag, rows) in
        [(true, [[1, 2, 6], [3, 5, 7], [4, 8, 9]]), (false, [[1, 2, 4], [3, 5, 7], [6, 8, 9]])]
    {
        let face = Face::new(3, zigzag);
        assert_eq!([1, 2, 3].map(|y| [1, 2, 3].map(|x| face.step(x, y))), rows);
    }
}
