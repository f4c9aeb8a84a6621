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
#[inline(always)]
fn numbers(batch: &mut Batch, first: usize, run: &mut Run<'_>, cases: &mut Cases) -> usize {
    let numbering = cases.numbering;
    let (mut numbers, mut zs, mut steps, mut count) = ([0; GROUP], [0; GROUP], [0; GROUP], 0);
    while count < GROUP.min(cases.left as usize - 1)
        && let Some(number) = batch.number(first + count, run)
        && (1..=numbering.cells()).contains(&(number as u64))
    {
        numbers[count] = number as u64;
        (zs[count], steps[count]) = numbering.face_and_step(number as u64);
        count += 1;
    }
    // A loop of its own, which the compiler turns into vector instructions.
    let (mut xs, mut ys) = ([0; GROUP], [0; GROUP]);
    for case in 0..count.next_multiple_of(8) {
        [xs[case], ys[case], _] = numbering.coordinates((zs[case], steps[case]));
    }
    let mut case = 0;
    while case < count
        && let Some(mut line) = run.line()
    {
        number_line(&mut line, numbers[case], [xs[case], ys[case], zs[case]]);
        run.written += line.length;
        case += 1;
    }
    cases.left -= case as u32;
    case
}

/// Takes whole cases of mode `C`, and returns the count of words.
#[inline(always)]
fn coordinates(numbers: &[i32], run: &mut Run<'_>, cases: &mut Cases) -> usize {
    let (numbering, mut count) = (cases.numbering, 0);
    for &[x, y, z] in numbers.as_chunks().0.iter().take(cases.left as usize - 1) {
        let cell = [x as u32, y as u32, z as u32];
        let is_inside = cell.iter().all(|it| (1..=numbering.side).contains(it));
        let Some(mut line) = run.line().filter(|_| is_inside) else { break };
        coordinates_line(&mut line, cell, numbering.number(cell));
        run.written += line.length;
        count += 1;
    }
    cases.left -= count;
    3 * count as usize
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
