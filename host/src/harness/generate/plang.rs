//! Generated `plang` lines.

use std::io::{self, Write};
use std::iter;

use decifra_core::Format;

use super::inputs::{Inputs, Shape, repeated};
use super::rng::Rng;
use crate::harness::statement::LONGEST_LINE;

/// The item for a space that has no `p`. No shape has any, but a user's own input may.
const BARE_SPACE: u8 = 0;
/// Nine tenths of it are the longest line.
const AFTER_LONGEST_SIZE: u64 = LONGEST_LINE * 10 / 9 + 2;
/// The characters of `corners`, once round.
const CORNERS_SIZE: u64 = 52 * 8 + 2 + 2 * LONGEST_LINE;

pub struct PlangInputs;

#[derive(Clone, Copy, PartialEq)]
pub enum PlangKind {
    Random,
    Limits,
    RunsOfP,
    LongestLine,
    AfterLongest,
    EdgeSpaces,
    Corners,
}

impl Inputs for PlangInputs {
    /// What follows a `p`, or an LF.
    type Item = u8;
    type Kind = PlangKind;

    const FORMAT: Format = Format::Plang;
    const EXAMPLES: &[&str] = &["pGplpepvpbpap pdphpvpf\nphpzp pwphpyptpnpzprpapgpb\n\
        pcpbpep pppbpzpopnpgpr\npHpzp pfprpepvpnpqpbp pyprptpnpy\n"];
    const SHAPES: &[Shape<PlangKind>] = &[
        Shape::new(PlangKind::Random, "random", "any letters and spaces", &[LONGEST_LINE]),
        Shape::new(
            PlangKind::Limits,
            "limits",
            "the ends of the alphabet's halves, on the shortest lines",
            &[100_000],
        ),
        Shape::new(
            PlangKind::RunsOfP,
            "runs-of-p",
            "p as a letter, before and after ROT13",
            &[LONGEST_LINE],
        ),
        Shape::new(PlangKind::LongestLine, "longest-line", "the longest line", &[LONGEST_LINE])
            .by_default(LONGEST_LINE),
        Shape::new(
            PlangKind::AfterLongest,
            "after-longest",
            "lines after the longest one",
            &[AFTER_LONGEST_SIZE],
        )
        .by_default(AFTER_LONGEST_SIZE),
        Shape::new(PlangKind::EdgeSpaces, "edge-spaces", "spaces at the ends of lines", &[100_000]),
        Shape::new(
            PlangKind::Corners,
            "corners",
            "each letter alone, and the two longest lengths",
            &[CORNERS_SIZE],
        )
        .by_default(CORNERS_SIZE),
    ];

    fn generate(kind: PlangKind, seed: u64, size: u64) -> impl Iterator<Item = u8> + Clone {
        let mut rng = Rng::new(seed);
        let mut left = size.div_ceil(2);
        let mut line = 0;
        let mut last = b'\n';
        let mut scripted =
            (kind == PlangKind::Corners).then(|| repeated(corners(), size.saturating_mul(2)));
        iter::from_fn(move || {
            if let Some(script) = &mut scripted {
                let item = script.next()?;
                left = left.checked_sub(u64::from(item != b'\n'))?;
                return Some(item);
            }
            if line == 0 && last != b'\n' {
                last = b'\n';
                return Some(last);
            }
            if line == 0 {
                let length = match kind {
                    PlangKind::LongestLine => LONGEST_LINE as i64 / 2,
                    PlangKind::AfterLongest if left == size.div_ceil(2) => {
                        (left * 9 / 10).clamp(1, LONGEST_LINE / 2) as i64
                    }
                    PlangKind::Limits | PlangKind::EdgeSpaces => rng.between(1, 3),
                    _ => rng.between(1, 40),
                };
                line = left.min(length as u64);
                left -= line;
            }
            line = line.checked_sub(1)?;
            last = match kind {
                PlangKind::EdgeSpaces if last != b' ' && rng.one_in(2) => b' ',
                // The other shapes have no space at the ends of a line.
                _ if line > 0 && last.is_ascii_alphabetic() && rng.one_in(6) => b' ',
                PlangKind::Limits => rng.pick(b"amnzAMNZ"),
                PlangKind::RunsOfP => rng.pick(b"ppppPcC"),
                _ => rng.pick(b"aaaA") + rng.between(0, 25) as u8,
            };
            Some(last)
        })
    }

    fn write(items: impl Iterator<Item = u8> + Clone, output: &mut impl Write) -> io::Result<()> {
        let mut last = b'\n';
        for item in items.chain([b'\n']) {
            match item {
                b'\n' if last == b'\n' => {}
                b'\n' => output.write_all(b"\n")?,
                BARE_SPACE => output.write_all(b" ")?,
                _ => output.write_all(&[b'p', item])?,
            }
            last = item;
        }
        Ok(())
    }

    fn parse(text: &str) -> Vec<u8> {
        let mut bytes = text.bytes();
        let item = || match bytes.next()? {
            b'p' | b'P' => bytes.next(),
            b' ' => Some(BARE_SPACE),
            byte => Some(byte),
        };
        iter::from_fn(item).collect()
    }

    fn map_numbers(item: u8, _: impl FnMut(i64) -> i64) -> u8 {
        item
    }

    fn belong_together(first: &u8, _: &u8) -> bool {
        *first != b'\n'
    }
}

/// Each letter alone and between spaces, a space alone, and lines that each follow a longer one.
fn corners() -> impl Iterator<Item = u8> {
    let letters = || (b'a'..=b'z').chain(b'A'..=b'Z');
    let short = letters().flat_map(|letter| [letter, b'\n', b' ', letter, b' ', b'\n']);
    let line = move |pairs| letters().cycle().take(pairs).chain([b'\n']);
    let most = LONGEST_LINE as usize / 2;
    short.chain(*b" \n").chain([most, most - 1, 1].into_iter().flat_map(line))
}
