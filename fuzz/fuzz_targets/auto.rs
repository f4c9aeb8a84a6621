//! Any bytes, with the format detected: slices, vectors and the iterator against the reference.

#![no_main]

use decifra_tests::{Format, check};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, cuts) = decifra_fuzz::input_and_cuts(data);
    check(Format::Auto, input, &cuts);
    if input.len() < 64 {
        // The same words, across the end of what detection looks at.
        let spaces = [b' '; decifra_core::Format::LOOKAHEAD - 24];
        check(Format::Auto, &[&spaces, input].concat(), &cuts);
    }
});
