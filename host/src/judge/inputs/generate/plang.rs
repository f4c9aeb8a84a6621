//! Generated `plang` lines.

use std::iter;

use self::PlangKind::*;
use super::rng::Rng;
use super::shape::{Generate, Shape, large, repeated, shape};
use crate::judge::inputs::items::PlangItem::{self, LineEnd, Pair};
use crate::judge::inputs::statement::limits::LONGEST_LINE;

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
    #[rustfmt::skip] // A table is easier to read with a row on each line.
    const SHAPES: &[Shape<PlangKind>] = &[
        shape(Random, "random", "any letters and spaces", &[LONGEST_LINE]),
        shape(Limits, "limits", "the ends of the alphabet's halves, on the shortest lines", &[100_000]),
        shape(RunsOfP, "runs-of-p", "p as a letter, before and after ROT13", &[LONGEST_LINE]),
        large(LongestLine, "longest-line", "the longest line", &[LONGEST_LINE]),
        large(AfterLongest, "after-longest", "lines after the longest one", &[AFTER_LONGEST_SIZE]),
        shape(EdgeSpaces, "edge-spaces", "spaces at the ends of lines", &[100_000]),
        large(Corners, "corners", "each letter alone, and the two longest lengths", &[CORNERS_SIZE]),
    ];
    const SIZE_STEP: u64 = 2;

    fn generate(kind: PlangKind, seed: u64, size: u64) -> impl Iterator<Item = Self> + Clone {
        let pairs = size.div_ceil(2);
        let rng = Rng::new(seed);
        let mut generator = Generator { kind, rng, pairs, left: pairs, line: 0, last: None };
        let mut scripted = (kind == Corners).then(|| corners(pairs));
        iter::from_fn(move || scripted.as_mut().map_or_else(|| generator.next(), Iterator::next))
    }
}

#[derive(Clone)]
struct Generator {
    kind: PlangKind,
    rng: Rng,
    pairs: u64,
    /// The pairs still to write: on later lines, and on this one.
    left: u64,
    line: u64,
    /// The last letter or space, if this line has any yet.
    last: Option<u8>,
}

impl Generator {
    fn next(&mut self) -> Option<PlangItem> {
        if self.line == 0 {
            if self.last.take().is_some() {
                return Some(LineEnd);
            }
            self.line = self.line_length().min(self.left);
            self.left -= self.line;
        }
        self.line = self.line.checked_sub(1)?;
        self.last = Some(self.character());
        self.last.map(Pair)
    }

    fn line_length(&mut self) -> u64 {
        match self.kind {
            LongestLine => LONGEST_LINE / 2,
            AfterLongest if self.left == self.pairs => {
                (self.pairs * 9 / 10).clamp(1, LONGEST_LINE / 2)
            }
            Limits | EdgeSpaces => self.rng.between(1, 3) as u64,
            _ => self.rng.between(1, 40) as u64,
        }
    }

    fn character(&mut self) -> u8 {
        let follows_letter = self.last.is_some_and(|last| last != b' ');
        match self.kind {
            EdgeSpaces if self.last != Some(b' ') && self.rng.one_in(2) => b' ',
            // The other shapes have no space at the ends of a line.
            _ if self.line > 0 && follows_letter && self.rng.one_in(6) => b' ',
            Limits => self.rng.pick(b"amnzAMNZ"),
            RunsOfP => self.rng.pick(b"ppppPcC"),
            _ => self.rng.pick(b"aaaA") + self.rng.between(0, 25) as u8,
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
    repeated(script, pairs.saturating_mul(2)).map_while(move |item| {
        pairs = pairs.checked_sub(u64::from(item != LineEnd))?;
        Some(item)
    })
}
