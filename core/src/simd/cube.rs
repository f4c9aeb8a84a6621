//! `cube` in bulk.

use core::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*, u32x16};

use super::batch::Batch;
use super::cursor::{Bulk, Cursor};
use super::line::{Digits, to_digits};
use crate::cube::rules::{CubeRules, Mode, Numbering, first_step, largest};
use crate::divide::divide;
use crate::error::Field;
use crate::stream::WordRules;

/// Cases go through each stage in groups, so that the compiler turns each loop into vector code.
/// A group that is not full is filled up with the first cell.
const GROUP: usize = 64;

impl Bulk for CubeRules {
    fn decode_in_bulk(&mut self, cursor: &mut Cursor<'_>) {
        if bulk_cases(self) > 0 {
            dispatch!(Level::new(), simd => decode(simd, cursor, self));
        }
    }
}

/// The header and the last case, which ends the input, are left to the byte path.
#[inline(always)]
fn bulk_cases(rules: &CubeRules) -> usize {
    rules.cases_left().saturating_sub(1) as usize
}

#[inline(always)]
fn decode<S: Simd>(simd: S, cursor: &mut Cursor<'_>, rules: &mut CubeRules) {
    let mut batch = Batch::new();
    loop {
        batch.fill(simd, cursor, rules.token_kind());
        let mut words = 0;
        loop {
            let most = GROUP.min(bulk_cases(rules)).min(cursor.room_for_lines());
            let (numbering, short) = (rules.numbering(), &batch.short_numbers()[words..]);
            let (cases, words_each) = match rules.next_case() {
                Some(Mode::Numbers) => {
                    let words = words..words + most.min(short.len());
                    (numbers(simd, &mut batch, words, cursor, numbering), 1)
                }
                Some(Mode::Coordinates) => {
                    (coordinates(simd, &short[..short.len().min(3 * most)], cursor, numbering), 3)
                }
                None => (0, 0),
            };
            if cases > 0 {
                rules.count_off(cases as u32);
                words += cases * words_each;
            } else if bulk_cases(rules) > 0
                && let Some(number) = batch.number(words, cursor)
                && cursor.take_word(|output| rules.on_number(number, output))
            {
                words += 1;
            } else {
                break;
            }
        }
        if !batch.take(simd, cursor, words) {
            return;
        }
    }
}

/// Takes cases of mode `N` from `words` of the batch, and returns their count.
#[inline(always)]
fn numbers<S: Simd>(
    simd: S,
    batch: &mut Batch,
    words: Range<usize>,
    cursor: &mut Cursor<'_>,
    numbering: Numbering,
) -> usize {
    let (mut numbers, mut zs, mut steps, mut count) = ([1; GROUP], [1; GROUP], [0; GROUP], 0);
    let limits = 1..=largest(Field::Number, numbering.side);
    for (case, word) in (0..GROUP).zip(words) {
        let Some(number) = batch.number(word, cursor).filter(|it| limits.contains(it)) else {
            break;
        };
        let (faces_before, step) = divide(number as u64 - 1, numbering.face());
        (numbers[case], zs[case], steps[case]) = (number as u64, faces_before + 1, step);
        count += 1;
    }
    let (mut second_halves, mut xs, mut ys) = ([0; GROUP], [0; GROUP], [0; GROUP]);
    for case in 0..GROUP {
        let (step, second_half) = numbering.fold(zs[case], steps[case]);
        (steps[case], second_halves[case]) = (step, u32::from(second_half));
    }
    let diagonals = diagonals(simd, &steps);
    for case in 0..GROUP {
        let second_half = second_halves[case] != 0;
        [xs[case], ys[case]] = numbering.unfold(steps[case], diagonals[case], second_half);
    }
    let (xs, ys, zs) = (to_digits(simd, &xs), to_digits(simd, &ys), to_digits(simd, &zs));
    let (highs, lows) = to_long_digits(simd, &numbers);
    cursor.write_lines(
        count,
        #[inline(always)]
        |case, line| line.number_case([highs[case], lows[case]], [xs[case], ys[case], zs[case]]),
    );
    count
}

/// The diagonal of each step: the d for which d(d + 1)/2 ≤ step < (d + 1)(d + 2)/2.
///
/// Then √(2 step + 1/4) is from d + 1/2 to just under d + 3/2. Its whole part is d or d + 1, with
/// far more margin than an `f32` needs.
#[inline(always)]
fn diagonals<S: Simd>(simd: S, steps: &[u32; GROUP]) -> [u32; GROUP] {
    let mut diagonals = [0; GROUP];
    for (steps, roots) in steps.as_chunks().0.iter().zip(diagonals.as_chunks_mut().0) {
        let steps: f32x16<S> = u32x16::load_array_ref(simd, steps).cast_signed().to_float();
        (steps * 2.0 + 0.25).sqrt().to_int::<i32x16<S>>().cast_unsigned().store_array(roots);
    }
    for (diagonal, &step) in diagonals.iter_mut().zip(steps) {
        *diagonal -= u32::from(first_step(*diagonal) > step);
    }
    diagonals
}

/// Takes whole cases of mode `C` from `words`, and returns their count.
#[inline(always)]
fn coordinates<S: Simd>(
    simd: S,
    words: &[i32],
    cursor: &mut Cursor<'_>,
    numbering: Numbering,
) -> usize {
    let is_inside = |word: &i32| (1..=largest(Field::X, numbering.side) as i32).contains(word);
    // Unlike `take_while`, a fold does not stop early, and so can be done in vectors.
    let inside = match words.iter().fold(true, |all, word| all & is_inside(word)) {
        true => words.len(),
        false => words.iter().take_while(|word| is_inside(word)).count(),
    };
    let mut flat = [1; 3 * GROUP];
    flat.iter_mut().zip(&words[..inside]).for_each(|(slot, &word)| *slot = word as u32);
    let mut numbers = [0; GROUP];
    for (number, &cell) in numbers.iter_mut().zip(flat.as_chunks().0) {
        *number = numbering.number(cell);
    }
    let (cells, (highs, lows)) = (to_digits(simd, &flat), to_long_digits(simd, &numbers));
    cursor.write_lines(
        inside / 3,
        #[inline(always)]
        |case, line| line.coordinates_case(cells.as_chunks().0[case], [highs[case], lows[case]]),
    );
    inside / 3
}

/// The first and the last eight digits of each number.
#[inline(always)]
fn to_long_digits<S: Simd>(simd: S, numbers: &[u64; GROUP]) -> ([Digits; GROUP], [Digits; GROUP]) {
    let (mut highs, mut lows) = ([0; GROUP], [0; GROUP]);
    for (case, number) in numbers.iter().enumerate() {
        (highs[case], lows[case]) = ((number / 100_000_000) as u32, (number % 100_000_000) as u32);
    }
    (to_digits(simd, &highs), to_digits(simd, &lows))
}
