//! Drops a failing input's items and lowers its numbers, until the fault is obvious.

use std::collections::BTreeSet;
use std::iter::successors;
use std::mem;

use super::formats::Shrink;

/// Numbers are changed only in an input this short, since each takes some twenty runs.
const FEW_ITEMS: usize = 200;
/// If a longer input is cut into this many pieces and none can be dropped, it probably fails
/// because of its size, so smaller pieces are not tried.
const MOST_PIECES: usize = 32;

/// Shrinks `items` for as long as `still_fails` accepts a smaller list. Its error ends the search.
pub fn shrink<I: Shrink, E>(
    items: Vec<I>,
    still_fails: impl FnMut(&[I]) -> Result<bool, E>,
) -> Result<(), E> {
    let mut search = Search { items, still_fails, has_shrunk: true };
    while mem::take(&mut search.has_shrunk) {
        // Whole messages or lines go first, since a fault may depend on the exact size of one.
        search.drop_pieces(I::belong_together)?;
        search.drop_pieces(|_, _| false)?;
        if search.items.len() <= FEW_ITEMS {
            search.try_miniatures()?;
            search.lower_numbers()?;
        }
    }
    Ok(())
}

struct Search<I: Shrink, F> {
    items: Vec<I>,
    still_fails: F,
    has_shrunk: bool,
}

impl<I: Shrink, E, F: FnMut(&[I]) -> Result<bool, E>> Search<I, F> {
    fn attempt(&mut self, items: Vec<I>) -> Result<bool, E> {
        let accepted = items != self.items && (self.still_fails)(&items)?;
        if accepted {
            self.items = items;
            self.has_shrunk = true;
        }
        Ok(accepted)
    }

    /// Drops halves, then quarters, and so on down to single groups of items that are `joined`.
    fn drop_pieces(&mut self, joined: impl Fn(&I, &I) -> bool) -> Result<(), E> {
        let half = self.items.chunk_by(&joined).count().div_ceil(2);
        for groups in successors(Some(half), |&groups| (groups > 1).then(|| groups.div_ceil(2))) {
            let count = self.items.len();
            let mut start = 0;
            let mut pieces = 0;
            let mut refused = 0..0;
            while start < self.items.len() {
                let length: usize =
                    self.items[start..].chunk_by(&joined).take(groups).map(<[_]>::len).sum();
                let piece = start..start + length;
                pieces += 1;
                // In a run of equal items, dropping the next piece gives the same list again.
                if self.items[piece.clone()] != self.items[refused]
                    && self.attempt([&self.items[..start], &self.items[piece.end..]].concat())?
                {
                    refused = 0..0;
                } else {
                    start = piece.end;
                    refused = piece;
                }
            }
            if self.items.len() == count && count > FEW_ITEMS && pieces >= MOST_PIECES {
                break;
            }
        }
        Ok(())
    }

    fn try_miniatures(&mut self) -> Result<(), E> {
        for miniature in I::miniatures(&self.items) {
            if self.attempt(miniature)? {
                break;
            }
        }
        Ok(())
    }

    /// Moves each number towards 0 wherever it stands, so that an ADD and its PRINT keep their
    /// cell in common.
    fn lower_numbers(&mut self) -> Result<(), E> {
        for mut number in numbers(&self.items) {
            // First try to reach 0, 1 or 2 in one step, and then take ever smaller steps.
            let least = [0, 1, 2].map(|target| number - target * number.signum());
            let halves =
                successors(Some(number / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
            for step in least.into_iter().chain(halves) {
                if step.signum() != number.signum() || step.abs() > number.abs() || step == 0 {
                    continue;
                }
                // A difference depends on a cell and its neighbour, so they may have
                // to move together.
                if self.lower(number, 0, step)? || (number > 2 && self.lower(number, 1, step)?) {
                    number -= step;
                }
            }
        }
        Ok(())
    }

    /// Takes `step` off every number from `number` to `number + reach`.
    fn lower(&mut self, number: i64, reach: i64, step: i64) -> Result<bool, E> {
        if !numbers(&self.items).is_superset(&[number, number + reach].into()) {
            return Ok(false);
        }
        let change = |old| if (number..=number + reach).contains(&old) { old - step } else { old };
        self.attempt(self.items.iter().map(|&item| item.map_numbers(change)).collect())
    }
}

fn numbers<I: Shrink>(items: &[I]) -> BTreeSet<i64> {
    let mut numbers = BTreeSet::new();
    for &item in items {
        item.map_numbers(|number| {
            numbers.insert(number);
            number
        });
    }
    numbers
}
