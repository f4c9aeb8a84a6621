//! `cube` in bulk.

use fearless_simd::prelude::*;

use super::Run;
use super::batch::Batch;
use crate::cube::{Cases, Next, coordinates_line, number_line};
use crate::engine::Rules;
use crate::line;

/// Numbers that are converted side by side.
const GROUP: usize = 32;

#[inline(always)]
pub fn decode<S: Simd>(simd: S, run: &mut Run<'_>, cases: &mut Cases) {
    let mut batch = Batch::new();
    // The header and the last case, which ends the input, are the byte-wise path's.
    while cases.left > 1 {
        batch.fill(simd, run, cases.cut());
        let mut words = 0;
        loop {
            words += match cases.next {
                Next::Number => numbers(&mut batch, words, run, cases),
                Next::X => coordinates(&batch.short_numbers()[words..], run, cases),
                _ => 0,
            };
            if cases.left > 1
                && let Some(number) = batch.number(words, run)
                && let Some(mut line) = run.line()
                && cases.number(number, &mut line).is_ok()
            {
                run.written += line.length;
                words += 1;
            } else {
                break;
            }
        }
        if !batch.take(simd, run, words) {
            return;
        }
    }
}

/// Takes a group of cases of mode `N`, and returns their count.
///
/// One case is a long chain of divisions. In three short loops, the processor overlaps several.
#[inline(always)]
fn numbers(batch: &mut Batch, first: usize, run: &mut Run<'_>, cases: &mut Cases) -> usize {
    let numbering = cases.numbering;
    let (mut group, mut count) = ([(0, [0; 3]); GROUP], 0);
    while count < GROUP.min(cases.left as usize - 1)
        && let Some(number) = batch.number(first + count, run)
        && (1..=numbering.cells()).contains(&(number as u64))
    {
        group[count].0 = number as u64;
        count += 1;
    }
    for (number, cell) in &mut group[..count] {
        *cell = numbering.coordinates(*number);
    }
    let count = run.lines(
        &group[..count],
        #[inline(always)]
        |line, &(number, cell)| {
            number_line(line, number, cell);
            true
        },
    );
    cases.left -= count as u32;
    count
}

/// Takes whole cases of mode `C`, and returns the count of words.
#[inline(always)]
fn coordinates(numbers: &[i32], run: &mut Run<'_>, cases: &mut Cases) -> usize {
    let (numbering, cells) = (cases.numbering, numbers.as_chunks::<3>().0);
    let count = run.lines(
        &cells[..cells.len().min(cases.left as usize - 1)],
        #[inline(always)]
        |line, &[x, y, z]| {
            let cell = [x as u32, y as u32, z as u32];
            let is_inside = cell.iter().all(|it| (1..=numbering.side).contains(it));
            if is_inside {
                coordinates_line(line, cell, numbering.number(cell));
            }
            is_inside
        },
    );
    cases.left -= count as u32;
    3 * count
}

/// [`line::four_digits`] from a table, whose 40 KB only a machine with vectors can spare.
#[inline(always)]
pub fn four_digits(number: u32) -> u32 {
    static TABLE: [u32; 10_000] = {
        let (mut table, mut number) = ([0; _], 0);
        while number < table.len() {
            table[number] = line::four_digits(number as u32);
            number += 1;
        }
        table
    };
    TABLE.get(number as usize).copied().unwrap_or(0)
}
