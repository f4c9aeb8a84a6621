//! Generated `plang` lines.

use std::io::{self, Write};
use std::iter;

use super::{Dice, Inputs, Shape};

/// The statement's limit on the characters of a line.
pub const LONGEST_LINE: u64 = 1_000_000;

pub struct Plang;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Random,
    Limits,
    RunsOfP,
    LongestLine,
}

impl Inputs for Plang {
    /// What follows a `p`, or an LF.
    type Item = u8;
    type Kind = Kind;

    const SHAPES: &[Shape<Kind>] = &[
        Shape::new(Kind::Random, "random", "any letters and spaces", LONGEST_LINE),
        Shape::new(
            Kind::Limits,
            "limits",
            "the ends of the alphabet's halves, on the shortest lines",
            100_000,
        ),
        Shape::new(
            Kind::RunsOfP,
            "runs-of-p",
            "p as a letter, before and after ROT13",
            LONGEST_LINE,
        ),
        Shape::new(Kind::LongestLine, "longest-line", "the longest line", LONGEST_LINE)
            .full_by_default(),
    ];

    fn generate(kind: Kind, seed: u64, size: u64) -> impl Iterator<Item = u8> + Clone {
        let (mut dice, mut left, mut line, mut last) =
            (Dice::new(seed), size.div_ceil(2), 0, b'\n');
        iter::from_fn(move || {
            if line == 0 && last != b'\n' {
                last = b'\n';
                return Some(last);
            }
            if line == 0 {
                let length = match kind {
                    Kind::LongestLine => LONGEST_LINE as i64 / 2,
                    Kind::Limits => dice.between(1, 3),
                    _ => dice.between(1, 40),
                };
                line = left.min(length as u64);
                left -= line;
            }
            line = line.checked_sub(1)?;
            last = match kind {
                // Not at the ends of a line, where a judge would not see it.
                _ if line > 0 && last.is_ascii_alphabetic() && dice.one_in(6) => b' ',
                Kind::Limits => dice.pick(b"amnzAMNZ"),
                Kind::RunsOfP => dice.pick(b"ppppPcC"),
                _ => dice.pick(b"aaaA") + dice.between(0, 25) as u8,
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
                _ => output.write_all(&[b'p', item])?,
            }
            last = item;
        }
        Ok(())
    }

    fn map_numbers(item: u8, _: impl FnMut(i64) -> i64) -> u8 {
        item
    }
}
