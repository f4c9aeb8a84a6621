//! Any bytes as `vm`, on both memories: slices, vectors and the iterator against the reference.

#![no_main]

use decifra_tests::{SMALL_VM, VM, check};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, cuts) = decifra_fuzz::input_and_cuts(data);
    check(VM, input, &cuts);
    check(SMALL_VM, input, &cuts);
});
