//! `cube`, on either walk: slices, vectors and the iterator against the reference.

#![no_main]

use decifra_tests::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let format = if data.len().is_multiple_of(2) { Format::Cube } else { Format::ParallelCube };
    let (input, cuts) = decifra_fuzz::input_and_cuts(data, format);
    decifra_fuzz::compare(format, &input, &cuts);
});
