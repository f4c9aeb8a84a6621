//! `cube` in bulk.

use fearless_simd::prelude::*;

use super::Run;
use super::batch::Batch;
use crate::cube::Cases;
use crate::engine::Rules;

#[inline(always)]
pub fn decode<S: Simd>(simd: S, run: &mut Run<'_>, cases: &mut Cases) {
    let mut batch = Batch::new();
    // The header and the last case, which ends the input, are the byte-wise path's.
    while cases.left > 1 {
        batch.fill(simd, run, cases.cut());
        let mut words = 0;
        while cases.left > 1
            && let Some(number) = batch.number(words, run)
            && let Some(mut line) = run.line()
            && cases.number(number, &mut line).is_ok()
        {
            run.written += line.length;
            words += 1;
        }
        if !batch.take(simd, run, words) {
            return;
        }
    }
}
