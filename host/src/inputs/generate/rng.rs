//! Seeded random choices.

use oorandom::Rand64;

/// Random choices that depend on the seed alone, never on the platform's word size.
#[derive(Clone)]
pub struct Rng(Rand64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Rand64::new(seed.into()))
    }

    /// A number from `min` to `max` inclusive.
    pub fn between(&mut self, min: i64, max: i64) -> i64 {
        min + self.0.rand_range(0..max.abs_diff(min) + 1) as i64
    }

    pub fn one_in(&mut self, chances: i64) -> bool {
        self.between(1, chances) == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(1, choices.len() as i64) as usize - 1]
    }

    /// `min`, `max`, or the number next to either.
    pub fn near_limit(&mut self, min: i64, max: i64) -> i64 {
        self.pick(&[min, min + 1, max - 1, max]).clamp(min, max)
    }
}
