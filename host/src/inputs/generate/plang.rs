//! Generated `plang` lines.

use super::rng::Rng;
use super::shape::{Generate, Items, SMALL_SIZE, Shape, repeated};
use crate::inputs::items::PlangItem::{self, LineEnd, Pair};
use crate::inputs::statement::limits::LONGEST_LINE;

/// Nine tenths of it are the longest line.
const AFTER_LONGEST_SIZE: u64 = LONGEST_LINE * 10 / 9 + 2;
/// The characters of `corners`, once round.
const CORNERS_SIZE: u64 = 52 * 8 + 2 + 2 * LONGEST_LINE;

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

impl Generate for PlangItem {
    type Kind = PlangKind;

    const EXAMPLES: &[&str] = &["pGplpepvpbpap pdphpvpf\nphpzp pwphpyptpnpzprpapgpb\n\
        pcpbpep pppbpzpopnpgpr\npHpzp pfprpepvpnpqpbp pyprptpnpy\n"];
    const SHAPES: &[Shape<PlangKind>] = &[
        Shape {
            kind: PlangKind::Random,
            name: "random",
            aim: "any letters and spaces",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST_LINE],
        },
        Shape {
            kind: PlangKind::Limits,
            name: "limits",
            aim: "the ends of the alphabet's halves, on the shortest lines",
            default_size: SMALL_SIZE,
            full_sizes: &[100_000],
        },
        Shape {
            kind: PlangKind::RunsOfP,
            name: "runs-of-p",
            aim: "p as a letter, before and after ROT13",
            default_size: SMALL_SIZE,
            full_sizes: &[LONGEST_LINE],
        },
        Shape {
            kind: PlangKind::LongestLine,
            name: "longest-line",
            aim: "the longest line",
            default_size: LONGEST_LINE,
            full_sizes: &[LONGEST_LINE],
        },
        Shape {
            kind: PlangKind::AfterLongest,
            name: "after-longest",
            aim: "lines after the longest one",
            default_size: AFTER_LONGEST_SIZE,
            full_sizes: &[AFTER_LONGEST_SIZE],
        },
        Shape {
            kind: PlangKind::EdgeSpaces,
            name: "edge-spaces",
            aim: "spaces at the ends of lines",
            default_size: SMALL_SIZE,
            full_sizes: &[100_000],
        },
        Shape {
            kind: PlangKind::Corners,
            name: "corners",
            aim: "each letter alone, and the two longest lengths",
            default_size: CORNERS_SIZE,
            full_sizes: &[CORNERS_SIZE],
        },
    ];
    const SIZE_STEP: u64 = 2;

    fn generate(kind: PlangKind, seed: u64, size: u64) -> impl Iterator<Item = Self> + Clone {
        let pairs = size.div_ceil(2);
        if kind == PlangKind::Corners {
            return Items::Scripted(corners(pairs));
        }
        Items::Random(Generator {
            kind,
            rng: Rng::new(seed),
            pairs,
            left_for_later_lines: pairs,
            left_in_line: 0,
            last: None,
        })
    }
}

#[derive(Clone)]
struct Generator {
    kind: PlangKind,
    rng: Rng,
    /// The pairs of the whole input.
    pairs: u64,
    left_for_later_lines: u64,
    left_in_line: u64,
    /// The last letter or space, if this line has any yet.
    last: Option<u8>,
}

impl Iterator for Generator {
    type Item = PlangItem;

    fn next(&mut self) -> Option<PlangItem> {
        if self.left_in_line == 0 {
            if self.last.is_some() {
                self.last = None;
                return Some(LineEnd);
            }
            if self.left_for_later_lines == 0 {
                return None;
            }
            self.left_in_line = self.line_length().min(self.left_for_later_lines);
            self.left_for_later_lines -= self.left_in_line;
        }
        self.left_in_line -= 1;
        let character = self.character();
        self.last = Some(character);
        Some(Pair(character))
    }
}

impl Generator {
    fn line_length(&mut self) -> u64 {
        match self.kind {
            PlangKind::LongestLine => LONGEST_LINE / 2,
            PlangKind::AfterLongest if self.left_for_later_lines == self.pairs => {
                (self.pairs * 9 / 10).clamp(1, LONGEST_LINE / 2)
            }
            PlangKind::Limits | PlangKind::EdgeSpaces => self.rng.between(1, 3) as u64,
            _ => self.rng.between(1, 40) as u64,
        }
    }

    fn character(&mut self) -> u8 {
        let follows_letter = self.last.is_some_and(|last| last != b' ');
        match self.kind {
            PlangKind::EdgeSpaces if self.last != Some(b' ') && self.rng.one_in(2) => b' ',
            // The other shapes have no space at the ends of a line.
            _ if self.left_in_line > 0 && follows_letter && self.rng.one_in(6) => b' ',
            PlangKind::Limits => self.rng.pick(b"amnzAMNZ"),
            PlangKind::RunsOfP => self.rng.pick(b"ppppPcC"),
            _ => {
                // One letter in four is a capital.
                let first_of_alphabet = self.rng.pick(b"aaaA");
                first_of_alphabet + self.rng.between(0, 25) as u8
            }
        }
    }
}

/// Each letter alone and between spaces, a space alone, and lines that each follow a longer one.
/// They are repeated or cut short to have this many `pairs`.
fn corners(mut pairs: u64) -> impl Iterator<Item = PlangItem> + Clone {
    const SPACE: PlangItem = Pair(b' ');
    let letters = || (b'a'..=b'z').chain(b'A'..=b'Z').map(Pair);
    let short = letters().flat_map(|letter| [letter, LineEnd, SPACE, letter, SPACE, LineEnd]);
    let line = move |pairs| letters().cycle().take(pairs).chain([LineEnd]);
    let most = LONGEST_LINE as usize / 2;
    let script =
        short.chain([SPACE, LineEnd]).chain([most, most - 1, 1].into_iter().flat_map(line));
    // A line end is no pair, and there is at most one for each pair.
    repeated(script, pairs.saturating_mul(2)).map_while(move |item| {
        if item != LineEnd {
            pairs = pairs.checked_sub(1)?;
        }
        Some(item)
    })
}
