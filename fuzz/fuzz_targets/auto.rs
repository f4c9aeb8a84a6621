//! Any format, detected: slices, vectors and the iterator against the reference.

#![no_main]

use decifra_fuzz::rarely;
use decifra_tests::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, cuts) = decifra_fuzz::input_and_cuts(data, Format::Auto);
    // Now and then the first words lie across the end of the whitespace that is kept, or across
    // the end of all that detection looks at.
    let spaces = match data.len() % 32 {
        some if rarely(data, 1024) => decifra_core::Format::LOOKAHEAD - some,
        some if rarely(data, 8) => 16 + some,
        _ => 0,
    };
    decifra_fuzz::compare(Format::Auto, &[&vec![b' '; spaces], &input[..]].concat(), &cuts);
});
