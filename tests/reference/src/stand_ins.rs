//! What stands in for the statement's array or its walk where that would be slow, or is not the
//! point. The tests compare each with what it stands in for.

use std::collections::BTreeMap;

use crate::cube::Diagonal;
use crate::vm::Cells;

/// The ADDs so far, which are summed for each PRINT.
#[derive(Default)]
pub struct Ledger(Vec<(usize, usize, i64)>);

impl Cells for Ledger {
    fn add(&mut self, a: usize, b: usize, i: i64) -> bool {
        self.0.push((a, b, i));
        true
    }

    fn value(&self, p: usize) -> i64 {
        self.0.iter().filter(|&&(a, b, _)| a <= p && p <= b).map(|&(_, _, i)| i).sum()
    }
}

/// A ledger that also counts the cells that differ from the one before, as a sparse memory does.
pub struct Limited {
    ledger: Ledger,
    differences: BTreeMap<usize, i64>,
    capacity: usize,
}

impl Limited {
    pub fn new(capacity: usize) -> Self {
        Self { ledger: Ledger::default(), differences: BTreeMap::new(), capacity }
    }
}

impl Cells for Limited {
    fn add(&mut self, a: usize, b: usize, i: i64) -> bool {
        for (cell, change) in [(a, i), (b + 1, -i)] {
            let difference = self.differences.remove(&cell).unwrap_or(0) + change;
            if difference != 0 && cell < 1_000_000 {
                self.differences.insert(cell, difference);
            }
        }
        self.ledger.add(a, b, i) && self.differences.len() <= self.capacity
    }

    fn value(&self, p: usize) -> i64 {
        self.ledger.value(p)
    }
}

/// A diagonal of a face of side `n`, worked out in place of walking up to 60,000 before it.
pub fn computed_diagonal(n: i64, zigzag: bool, index: i64) -> Diagonal {
    let triangle = |rows: i64| rows * (rows + 1) / 2;
    let before = if index < n { triangle(index) } else { n * n - triangle(2 * n - 1 - index) };
    match zigzag && index % 2 == 0 {
        true => (before + 1, n.min(index + 1), -1),
        false => (before + 1, 1.max(index + 2 - n), 1),
    }
}
