//! Turns the fuzzer's bytes into inputs: as they are, or as a recipe for a long, mostly valid one.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

use arbitrary::{Arbitrary, Unstructured};
use decifra_tests::damage::harm;
use decifra_tests::inputs::valid;
use decifra_tests::{Cuts, Format, by_iterator, by_slices, check, reference, same, with_decoder};
use fastrand::Rng;

/// A valid input from the tests' generators, with up to three harms done to it.
#[derive(Arbitrary, Debug, Hash)]
pub struct InputRecipe {
    seed: u32,
    size: u8,
    harms: [Option<(u16, u16)>; 3],
}

impl InputRecipe {
    /// `scale` multiplies its size, which is at most 8 words or letters.
    pub fn text(&self, format: Format, scale: usize) -> Vec<u8> {
        let size = scale * usize::from(self.size % 8 + 1);
        let mut text = valid(format, &mut Rng::with_seed(self.seed.into()), size);
        self.harms.iter().flatten().for_each(|&(at, kind)| harm(&mut text, at, kind));
        text
    }
}

/// Returns true for one value of `data` in `times`, to keep slow work rare.
///
/// A byte of the data cannot decide that: the fuzzer would keep the inputs that have it, and spend
/// most of its time on their mutations. Any mutation changes a hash.
pub fn rarely(data: impl Hash, times: u64) -> bool {
    let mut hasher = DefaultHasher::new();
    (data, times).hash(&mut hasher);
    hasher.finish().is_multiple_of(times)
}

/// Splits the fuzzer's bytes into an input and the sizes of its slices.
///
/// The sizes are its last four bytes. If the very last is even, as a space is, the rest is the
/// input, so a seed can be a plain input with four spaces after it. Otherwise the rest is a recipe.
pub fn input_and_cuts(data: &[u8], format: Format) -> (Cow<'_, [u8]>, Cuts) {
    let (rest, &sizes) = data.split_last_chunk().unwrap_or((data, &[0; 4]));
    let input = match InputRecipe::arbitrary(&mut Unstructured::new(rest)) {
        Ok(recipe) if sizes[3] % 2 == 1 => recipe.text(format, scale(data)).into(),
        _ => rest.into(),
    };
    (input, cuts(sizes))
}

/// The larger scales reach the vector path, fill its batches of 1,024 words, and make large sums.
/// With `-max_len=24`, every input stays small.
fn scale(data: &[u8]) -> usize {
    match data.len() {
        ..=24 => 1,
        _ if rarely(data, 1024) => 16_000,
        _ if rarely(data, 64) => 600,
        _ if rarely(data, 4) => 16,
        _ => 1,
    }
}

/// Compares the core with the reference. Long inputs, and a few short ones, take all three paths.
/// The rest take one, since the fuzzer's own work grows with all the code that a run touches.
pub fn compare(format: Format, input: &[u8], cuts: &Cuts) {
    if input.len() > 256 || rarely((input, &cuts.room), 16) {
        check(format, input, cuts);
        return;
    }
    let found = with_decoder(format, |decoder| match cuts.input[0] % 4 {
        0 => by_iterator(decoder, input).0,
        1 => by_slices(decoder, input, &Cuts::whole()).0,
        _ => by_slices(decoder, input, cuts).0,
    });
    same(&found, &reference(format, input), input);
}

/// Slices from empty to a few vector blocks.
pub fn cuts(sizes: [u8; 4]) -> Cuts {
    let [a, b, c, d] = sizes.map(usize::from);
    Cuts { input: vec![a, 2 * b + 1], room: vec![c, 2 * d + 1] }
}
