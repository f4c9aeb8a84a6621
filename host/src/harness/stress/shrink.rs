//! Cuts a failing input down until the fault is obvious.

use std::collections::BTreeSet;
use std::iter::successors;
use std::mem;

use crate::harness::generate::inputs::Inputs;

/// Numbers are changed only in an input this short, since each takes some twenty runs.
const FEW_ITEMS: usize = 200;
/// If a longer input is cut into this many pieces and none can be dropped, it probably fails
/// because of its size, so smaller pieces are not tried.
const MOST_PIECES: usize = 32;

/// Shrinks `items` for as long as `still_fails` accepts a smaller list. Its error ends the search.
pub fn shrink<I: Inputs, E>(
    items: Vec<I::Item>,
    still_fails: impl FnMut(&[I::Item]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut search = Search::<I, _> { items, still_fails, has_shrunk: true };
    while mem::take(&mut search.has_shrunk) {
        search.drop_items()?;
        if search.items.len() <= FEW_ITEMS {
            search.lower_numbers()?;
        }
    }
    Ok(())
}

struct Search<I: Inputs, F> {
    items: Vec<I::Item>,
    still_fails: F,
    has_shrunk: bool,
}

impl<I: Inputs, E, F: FnMut(&[I::Item]) -> Result<bool, E>> Search<I, F> {
    fn attempt(&mut self, items: Vec<I::Item>) -> Result<bool, E> {
        let accepted = items != self.items && (self.still_fails)(&items)?;
        if accepted {
            (self.items, self.has_shrunk) = (items, true);
        }
        Ok(accepted)
    }

    /// Drops halves, then quarters, and so on down to single items.
    fn drop_items(&mut self) -> Result<(), E> {
        for length in successors(Some(self.items.len().div_ceil(2)), |&length| {
            (length > 1).then(|| length.div_ceil(2))
        }) {
            let (count, mut start, mut refused) = (self.items.len(), 0, Vec::new());
            while start < self.items.len() {
                let (before, rest) = self.items.split_at(start);
                let (dropped, after) = rest.split_at(length.min(rest.len()));
                // In a run of equal items, dropping the next stretch gives the same list again.
                if dropped == refused {
                    start += length;
                    continue;
                }
                refused = dropped.to_vec();
                if self.attempt([before, after].concat())? {
                    refused.clear();
                } else {
                    start += length;
                }
            }
            if self.items.len() == count && count > FEW_ITEMS && count / length >= MOST_PIECES {
                break;
            }
        }
        Ok(())
    }

    /// Moves each number towards 0 wherever it stands, so that an ADD and its PRINT keep their
    /// cell in common.
    fn lower_numbers(&mut self) -> Result<(), E> {
        for mut number in numbers::<I>(&self.items) {
            // First try to reach 0, 1 or 2 in one step, and then take ever smaller steps.
            let least = [0, 1, 2].map(|target| number - target * number.signum());
            let halves =
                successors(Some(number / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
            for step in least.into_iter().chain(halves) {
                if step.signum() != number.signum() || step.abs() > number.abs() || step == 0 {
                    continue;
                }
                // A difference depends on a cell and its neighbour, so they may have to move
                // together.
                if self.lower(number, 0, step)? || (number > 2 && self.lower(number, 1, step)?) {
                    number -= step;
                }
            }
        }
        Ok(())
    }

    /// Takes `step` off every number from `number` to `number + reach`.
    fn lower(&mut self, number: i64, reach: i64, step: i64) -> Result<bool, E> {
        if !numbers::<I>(&self.items).is_superset(&[number, number + reach].into()) {
            return Ok(false);
        }
        let change = |old| if (number..=number + reach).contains(&old) { old - step } else { old };
        self.attempt(self.items.iter().map(|&item| I::map_numbers(item, change)).collect())
    }
}

fn numbers<I: Inputs>(items: &[I::Item]) -> BTreeSet<i64> {
    let mut numbers = BTreeSet::new();
    for &item in items {
        I::map_numbers(item, |number| {
            numbers.insert(number);
            number
        });
    }
    numbers
}
