//! What the fuzz targets share.

use decifra_tests::Cuts;

/// Splits the fuzzer's bytes into an input and the sizes of its slices.
///
/// The sizes are its last four bytes, so that a seed is a plain input with a few spaces after it.
pub fn input_and_cuts(data: &[u8]) -> (&[u8], Cuts) {
    let (input, sizes) = data.split_last_chunk().unwrap_or((data, &[0; 4]));
    (input, cuts(*sizes))
}

/// Slices from empty to a few vector blocks.
pub fn cuts(sizes: [u8; 4]) -> Cuts {
    let [a, b, c, d] = sizes.map(usize::from);
    Cuts { input: vec![a, 2 * b + 1], room: vec![c, 2 * d + 1] }
}
