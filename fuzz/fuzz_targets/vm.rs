//! `vm`, on each memory: slices, vectors and the iterator against the reference.

#![no_main]

use decifra_tests::{SMALL_VM, VM};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, cuts) = decifra_fuzz::input_and_cuts(data, VM);
    decifra_fuzz::compare(if decifra_fuzz::rarely(data, 3) { SMALL_VM } else { VM }, &input, &cuts);
});
