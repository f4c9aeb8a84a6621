//! `cube` in bulk.

use core::ops::Range;

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*, u32x16};

use super::batch::Batch;
use super::cursor::{Bulk, Cursor};
use super::digits::LONG;
use super::line::{to_coordinates, to_digits};
use super::reciprocal::Reciprocal;
use crate::cube::numbering::{Numbering, first_step};
use crate::cube::rules::CubeRules;
use crate::fault::Field;
use crate::rules::Rules;

/// Cases go through each stage in groups, so that the compiler turns each loop into vector code.
/// In a group that is not full, the unused lanes hold the cube's first cell.
const GROUP: usize = 32;

impl Bulk<()> for CubeRules {
    fn decode_in_bulk(&mut self, _: &mut (), cursor: &mut Cursor<'_>) {
        // The header is left to the byte path.
        if self.left > 0 {
            dispatch!(Level::new(), simd => decode(simd, cursor, self));
        }
    }
}

/// Decodes each batch in groups where it can. Any other word, such as those of a case that is cut
/// in two by the end of the batch, goes to the rules on its own.
#[inline(always)]
fn decode<S: Simd>(simd: S, cursor: &mut Cursor<'_>, rules: &mut CubeRules) {
    let mut batch = Batch::new();
    loop {
        batch.fill(simd, cursor, rules.token_kind());
        let mut words = 0;
        loop {
            let most = GROUP.min(rules.left as usize);
            let numbering = rules.numbering;
            let short = &batch.short_numbers()[words..];
            let (cases, words_each) = match rules.next {
                _ if short.len() < 3 => (0, 0),
                Field::Number => {
                    let words = words..words + most.min(short.len());
                    (numbers(simd, &mut batch, words, cursor, numbering), 1)
                }
                Field::X => {
                    let mut count = short.len().min(3 * most);
                    if rules.mode_is_alone {
                        count = batch.line_starts.before_split_case(words..words + count);
                    }
                    (coordinates(simd, &short[..count], cursor, numbering), 3)
                }
                _ => (0, 0),
            };
            if cases > 0 {
                rules.count_down(cases as u32);
                words += cases * words_each;
            } else if let Some(number) = batch.number(words, cursor)
                && cursor.take_word(rules, &mut (), |rules| {
                    rules.on_number(number, batch.line_starts.of(words))
                })
            {
                words += 1;
            } else {
                break;
            }
        }
        if !batch.consume(simd, cursor, words) {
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
    let mut highs: [i32; GROUP] = batch.high_parts(simd, words.clone(), cursor);
    // Each number is kept as `high` × 10⁷ + `low`, so that both parts fit in a 32-bit lane.
    let mut lows = [1; GROUP];
    let mut zs = [1; GROUP];
    let mut steps = [0; GROUP];
    let mut count = 0;
    let face = Reciprocal::of(numbering.face());
    let limits = 1..=numbering.cells() as i64;
    for (case, &short) in (0..GROUP).zip(&batch.short_numbers()[words]) {
        let (high, low) = match (short, highs[case]) {
            (..LONG, _) => (0, short),
            (_, high @ 1..LONG) => (high, (short as u32 % LONG as u32) as i32),
            // The word is negative or huge, or has leading zeros, so the rules must read it.
            _ => break,
        };
        let number = i64::from(high) * i64::from(LONG) + i64::from(low);
        if !limits.contains(&number) {
            break;
        }
        let (faces_before, step) = face.divide(number - 1);
        highs[case] = high;
        lows[case] = low as u32;
        zs[case] = faces_before + 1;
        steps[case] = step;
        count += 1;
    }
    if count == 0 {
        return 0;
    }
    let mut second_halves = [0; GROUP];
    let mut xs = [0; GROUP];
    let mut ys = [0; GROUP];
    for case in 0..GROUP {
        let (step, second_half) = numbering.fold(zs[case], steps[case]);
        steps[case] = step;
        second_halves[case] = u32::from(second_half);
    }
    let diagonals = diagonals(simd, &steps);
    for case in 0..GROUP {
        let second_half = second_halves[case] != 0;
        [xs[case], ys[case]] = numbering.unfold(steps[case], diagonals[case], second_half);
    }
    let xs = to_coordinates(&xs);
    let ys = to_coordinates(&ys);
    let zs = to_coordinates(&zs);
    let highs = to_digits(simd, &highs.map(|high| high.max(0) as u32));
    let lows = to_digits(simd, &lows);
    cursor.write_lines(
        count,
        #[inline(always)]
        |case, line| line.number_case([highs[case], lows[case]], [xs[case], ys[case], zs[case]]),
    )
}

/// The diagonal of each step: the d for which d(d + 1)/2 ≤ step < (d + 1)(d + 2)/2.
///
/// So √(2 step + 1/4) is from d + 1/2 to just under d + 3/2, and its whole part is d or d + 1 even
/// after the rounding of an `f32`. For step 5 it is 3, but diagonal 3 starts at step 6, so d is 2.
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
    let is_inside = |word: &i32| (1..=numbering.side as i32).contains(word);
    // Unlike `take_while`, a fold does not stop early, and so can be done in vectors.
    let inside = match words.iter().fold(true, |all, word| all & is_inside(word)) {
        true => words.len(),
        false => words.iter().take_while(|word| is_inside(word)).count(),
    };
    let mut flat = [1; 3 * GROUP];
    flat.iter_mut().zip(&words[..inside]).for_each(|(slot, &word)| *slot = word as u32);
    let mut highs = [0; GROUP];
    let mut lows = [0; GROUP];
    for (case, &[x, y, z]) in flat.as_chunks().0.iter().enumerate() {
        (highs[case], lows[case]) = split(z - 1, numbering.face(), numbering.step([x, y, z]) + 1);
    }
    let cells = to_coordinates(&flat);
    let highs = to_digits(simd, &highs);
    let lows = to_digits(simd, &lows);
    cursor.write_lines(
        inside / 3,
        #[inline(always)]
        |case, line| line.coordinates_case(cells.as_chunks().0[case], [highs[case], lows[case]]),
    )
}

/// Divides `faces * face + rest` by 10⁷ with remainder, in the 32 bits that vectors have.
///
/// The product is taken in three parts, for `face` = a × 10⁷ + b × 128 + c. Since 10⁷ is
/// 128 × 78,125, the last two can be divided by 128 first, and then they fit. At side 29,999, for
/// instance, `face` is 899,940,001 = 89 × 10⁷ + 77,656 × 128 + 33.
#[inline(always)]
fn split(faces: u32, face: u32, rest: u32) -> (u32, u32) {
    const UNIT: u32 = LONG as u32;
    let a = face / UNIT;
    let b = face % UNIT / 128;
    let c = face % 128;
    let high = faces * a + (faces * b + (faces * c + rest) / 128) / (UNIT / 128);
    // The remainder is small, so it is right even if the sums on the way wrap.
    (high, faces.wrapping_mul(face).wrapping_add(rest).wrapping_sub(high.wrapping_mul(UNIT)))
}
