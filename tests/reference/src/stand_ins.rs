//! Memories that stand in for the statement's array where it would be slow, or is not the point.

use std::collections::BTreeMap;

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
