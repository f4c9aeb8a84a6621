//! `cube` in bulk.

use fearless_simd::{Level, dispatch, prelude::*};

use super::batch::Batch;
use super::cursor::{Bulk, Cursor};
use crate::cube::rules::{CubeRules, Mode, diagonal_of, largest};
use crate::divide::divide;
use crate::error::Field;
use crate::stream::WordRules;

/// Numbers that are converted side by side.
const GROUP: usize = 32;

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
            words += match rules.next_case() {
                Some(Mode::Numbers) => numbers(&mut batch, words, cursor, rules),
                Some(Mode::Coordinates) => {
                    coordinates(&batch.short_numbers()[words..], cursor, rules)
                }
                None => 0,
            };
            if bulk_cases(rules) > 0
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

/// Takes a group of cases of mode `N`, and returns their count.
#[inline(always)]
fn numbers(
    batch: &mut Batch,
    first: usize,
    cursor: &mut Cursor<'_>,
    rules: &mut CubeRules,
) -> usize {
    let numbering = rules.numbering();
    let (mut numbers, mut zs, mut steps, mut count) = ([0; GROUP], [1; GROUP], [0; GROUP], 0);
    while count < GROUP.min(bulk_cases(rules))
        && let Some(number) = batch.number(first + count, cursor)
        && (1..=largest(Field::Number, numbering.side)).contains(&number)
    {
        let (faces_before, step) = divide(number as u64 - 1, numbering.face());
        (numbers[count], zs[count], steps[count]) = (number as u64, faces_before + 1, step);
        count += 1;
    }
    // A loop of its own, which the compiler turns into vector instructions.
    let (mut xs, mut ys) = ([0; GROUP], [0; GROUP]);
    for case in 0..count.next_multiple_of(8) {
        let (step, second_half) = numbering.fold(zs[case], steps[case]);
        [xs[case], ys[case]] = numbering.unfold(step, diagonal_of(step), second_half);
    }
    let mut case = 0;
    while case < count
        && let Some(mut line) = cursor.line()
    {
        line.number_case(numbers[case], [xs[case], ys[case], zs[case]]);
        cursor.written += line.length;
        case += 1;
    }
    rules.count_off(case as u32);
    case
}

/// Takes whole cases of mode `C`, and returns the count of words.
#[inline(always)]
fn coordinates(numbers: &[i32], cursor: &mut Cursor<'_>, rules: &mut CubeRules) -> usize {
    let (numbering, mut count) = (rules.numbering(), 0);
    for &[x, y, z] in numbers.as_chunks().0.iter().take(bulk_cases(rules)) {
        let cell = [x as u32, y as u32, z as u32];
        let is_inside = cell.iter().all(|it| (1..=numbering.side).contains(it));
        let Some(mut line) = cursor.line().filter(|_| is_inside) else { break };
        line.coordinates_case(cell, numbering.number(cell));
        cursor.written += line.length;
        count += 1;
    }
    rules.count_off(count);
    3 * count as usize
}
