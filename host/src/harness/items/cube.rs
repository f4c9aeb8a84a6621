//! The side and the cases of `cube`.

use std::io::{self, Write};
use std::iter;

use super::Item;
use crate::format::Format;

#[derive(Clone, Copy, PartialEq)]
pub enum CubeItem {
    Side(i64),
    Number(i64),
    Coordinates([i64; 3]),
}

impl Item for CubeItem {
    const FORMAT: Format = Format::Cube;

    fn size(self) -> u64 {
        match self {
            Self::Side(_) => 0,
            Self::Number(_) | Self::Coordinates(_) => 1,
        }
    }

    fn write(
        mut items: impl Iterator<Item = Self> + Clone,
        output: &mut impl Write,
    ) -> io::Result<()> {
        let mode =
            if items.clone().any(|item| matches!(item, Self::Number(_))) { 'N' } else { 'C' };
        let cases = items.clone().count().saturating_sub(1);
        items.try_for_each(|item| match item {
            Self::Side(side) => writeln!(output, "{side}\n{mode}\n{cases}"),
            Self::Number(number) => writeln!(output, "{number}"),
            Self::Coordinates([x, y, z]) => writeln!(output, "{x} {y} {z}"),
        })
    }

    fn parse(text: &str) -> Vec<Self> {
        let words =
            text.split(|any: char| !any.is_ascii_digit()).filter_map(|word| word.parse().ok());
        let [side, count, cases @ ..] = &words.collect::<Vec<i64>>()[..] else { return Vec::new() };
        let by_number =
            text.split_whitespace().nth(1).is_some_and(|mode| ["N", "n"].contains(&mode));
        let cases = cases.chunks_exact(if by_number { 1 } else { 3 }).map(|case| match *case {
            [x, y, z] => Self::Coordinates([x, y, z]),
            _ => Self::Number(case[0]),
        });
        iter::once(Self::Side(*side)).chain(cases.take(*count as usize)).collect()
    }
}
