//! `plang`: slices, vectors and the iterator against the reference.

#![no_main]

use decifra_tests::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, cuts) = decifra_fuzz::input_and_cuts(data, Format::Plang);
    decifra_fuzz::compare(Format::Plang, &input, &cuts);
});
