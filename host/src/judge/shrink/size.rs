//! Finds the `--size` from which a generated input fails.

use std::time::Instant;

/// How the solution did on a smaller input.
#[derive(Clone, Copy, PartialEq)]
pub enum Attempt {
    Passes,
    FailsAlike,
    FailsOtherwise,
}

#[derive(Clone, Copy)]
pub enum Strategy {
    /// Goes up from the smallest size, four times as large each time, so that only one try fails.
    /// It is for time-outs, each of which takes long.
    Climb,
    Bisect,
    /// Bisects to within an eighth. It is for memory, which varies from run to run.
    BisectRoughly,
}

/// The largest size that was seen to pass, and the least that was seen to fail.
#[derive(Debug, PartialEq)]
pub struct Sizes {
    pub passes: Option<u64>,
    pub fails: u64,
}

/// Tries sizes below one that `fails`, but starts on none after the `deadline`.
pub fn search<E>(
    strategy: Strategy,
    fails: u64,
    deadline: Instant,
    mut attempt: impl FnMut(u64) -> Result<Attempt, E>,
) -> Result<Sizes, E> {
    let mut sizes = Sizes { passes: None, fails };
    // No size up to this one is still worth a try.
    let mut below = 0;
    while Instant::now() < deadline
        && let Some(size) = strategy.size_between(below, sizes.fails)
    {
        match attempt(size)? {
            Attempt::Passes => {
                sizes.passes = Some(size);
                below = size;
            }
            Attempt::FailsOtherwise => below = size,
            Attempt::FailsAlike => sizes.fails = size,
        }
    }
    Ok(sizes)
}

impl Strategy {
    fn size_between(self, below: u64, fails: u64) -> Option<u64> {
        let tolerance = match self {
            Self::Climb => {
                let size = (4 * below).max(1);
                return (size < fails).then_some(size);
            }
            Self::Bisect => 1,
            Self::BisectRoughly => 1 + fails / 8,
        };
        if fails - below <= tolerance {
            return None;
        }
        // The geometric mean finds the order of magnitude first, on small and quick inputs.
        let mean = (below.max(1) * fails).isqrt();
        Some(mean.max(below + 1))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn each_strategy_finds_its_sizes_unless_the_time_is_up() {
        let attempt =
            |size| Ok::<_, ()>(if size < 777 { Attempt::Passes } else { Attempt::FailsAlike });
        let now = Instant::now();
        for (strategy, passes, fails) in
            [(Strategy::Climb, 256, 1024), (Strategy::Bisect, 776, 777)]
        {
            let until = |deadline| search(strategy, 5000, deadline, attempt);
            assert_eq!(
                until(now + Duration::from_secs(999)),
                Ok(Sizes { passes: Some(passes), fails })
            );
            assert_eq!(until(now), Ok(Sizes { passes: None, fails: 5000 }));
        }
    }
}
