//! Drops a failing input's items and lowers its numbers, until the fault is obvious.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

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
    while search.has_shrunk {
        search.has_shrunk = false;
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
    /// Takes these `items` in place of the present ones if they still fail, and returns true if so.
    fn attempt(&mut self, items: Vec<I>) -> Result<bool, E> {
        if items == self.items || !(self.still_fails)(&items)? {
            return Ok(false);
        }
        self.items = items;
        self.has_shrunk = true;
        Ok(true)
    }

    /// Drops halves, then quarters, and so on down to single groups of items that are `joined`.
    fn drop_pieces(&mut self, joined: impl Fn(&I, &I) -> bool) -> Result<(), E> {
        let mut groups_in_piece = self.items.chunk_by(&joined).count();
        loop {
            groups_in_piece = groups_in_piece.div_ceil(2);
            let count_before = self.items.len();
            let pieces = self.drop_each_piece(groups_in_piece, &joined)?;
            let has_dropped = self.items.len() < count_before;
            let is_hopeless = !has_dropped && count_before > FEW_ITEMS && pieces >= MOST_PIECES;
            if is_hopeless || groups_in_piece <= 1 {
                return Ok(());
            }
        }
    }

    /// Tries to drop each piece of so many `groups` in turn. Returns how many pieces there were.
    fn drop_each_piece(
        &mut self,
        groups: usize,
        joined: impl Fn(&I, &I) -> bool,
    ) -> Result<usize, E> {
        let mut pieces = 0;
        let mut start = 0;
        let mut last_kept = 0..0;
        while start < self.items.len() {
            let length: usize =
                self.items[start..].chunk_by(&joined).take(groups).map(<[I]>::len).sum();
            let end = start + length;
            pieces += 1;
            // In a run of equal items, dropping the next piece would give the same list again.
            let is_like_last = self.items[start..end] == self.items[last_kept];
            let is_dropped = !is_like_last
                && self.attempt([&self.items[..start], &self.items[end..]].concat())?;
            if is_dropped {
                last_kept = 0..0;
            } else {
                last_kept = start..end;
                start = end;
            }
        }
        Ok(pieces)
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
            for step in steps_towards_zero(number) {
                // An earlier step may have brought the number too near to 0 for this one.
                if step == 0 || step.signum() != number.signum() || step.abs() > number.abs() {
                    continue;
                }
                let mut is_lowered = self.lower(number..=number, step)?;
                // A difference depends on a cell and its neighbour, so both may have to move.
                if !is_lowered && number > 2 {
                    is_lowered = self.lower(number..=number + 1, step)?;
                }
                if is_lowered {
                    number -= step;
                }
            }
        }
        Ok(())
    }

    /// Takes `step` off every number in a `range`, if the input has both ends of that.
    fn lower(&mut self, range: RangeInclusive<i64>, step: i64) -> Result<bool, E> {
        let present = numbers(&self.items);
        if !present.contains(range.start()) || !present.contains(range.end()) {
            return Ok(false);
        }
        let change = |old| if range.contains(&old) { old - step } else { old };
        self.attempt(self.items.iter().map(|&item| item.map_numbers(change)).collect())
    }
}

/// First the steps that reach 0, 1 or 2 at once, and then ever smaller ones.
fn steps_towards_zero(number: i64) -> Vec<i64> {
    let mut steps: Vec<_> = (0..=2).map(|target| number - target * number.signum()).collect();
    let mut step = number / 2;
    while step != 0 {
        steps.push(step);
        step /= 2;
    }
    steps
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
