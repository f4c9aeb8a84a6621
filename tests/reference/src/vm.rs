//! The machine of the statement.

use std::collections::BTreeMap;

use crate::text::{BLANKS, Text};
use crate::{Ending, Fault, Machine};

pub fn decode(mut text: Text, machine: Machine, output: &mut Vec<u8>) -> Ending {
    while text.has_word(BLANKS) {
        match text.number(BLANKS, 0..=4_000_000)? {
            (0, _) => return Ok(("Complete", text.place())),
            (count, _) => message(&mut text, count, Cells::new(machine), output)?,
        }
    }
    Ok(("NoFinalZero", text.place()))
}

fn message(
    text: &mut Text,
    mut left: i64,
    mut cells: Cells,
    output: &mut Vec<u8>,
) -> Result<(), Fault> {
    output.extend(b"MENSAGEM: [");
    loop {
        match text.any_number(BLANKS)? {
            (18, place) if left < 5 => return Err(("NoHalt", place)),
            (18, _) => {
                let (a, _) = text.number(BLANKS, 0..=999_999)?;
                let (b, _) = text.number(BLANKS, a..=999_999)?;
                let (i, place) = text.number(BLANKS, -1000..=1000)?;
                cells.add(a as usize, b as usize, i);
                if cells.is_overfull() {
                    return Err(("MemoryFull", place));
                }
                left -= 4;
            }
            (42, place) if left < 3 => return Err(("NoHalt", place)),
            (42, _) => {
                let p = text.number(BLANKS, 1..=999_999)?.0 as usize;
                let difference = cells.value(p) - cells.value(p - 1);
                output.push(if difference < 0 { b' ' } else { b'A' + (difference % 26) as u8 });
                left -= 2;
            }
            (0, _) => break,
            (_, place) => return Err(("UnknownOpcode", place)),
        }
    }
    output.extend(b"]\n");
    (1..left).try_for_each(|_| text.any_word(BLANKS).map(drop))
}

struct Cells {
    machine: Machine,
    array: Vec<i64>,
    ledger: Vec<(usize, usize, i64)>,
    /// Only for a limited machine to count them.
    differences: BTreeMap<usize, i64>,
}

impl Cells {
    fn new(machine: Machine) -> Self {
        let array = vec![0; if machine == Machine::Array { 1_000_000 } else { 0 }];
        Self { machine, array, ledger: Vec::new(), differences: BTreeMap::new() }
    }

    fn add(&mut self, a: usize, b: usize, i: i64) {
        match self.machine {
            Machine::Array => self.array[a..=b].iter_mut().for_each(|cell| *cell += i),
            _ => self.ledger.push((a, b, i)),
        }
        if let Machine::Limited(_) = self.machine {
            for (cell, change) in [(a, i), (b + 1, -i)] {
                let difference = self.differences.remove(&cell).unwrap_or(0) + change;
                if difference != 0 && cell < 1_000_000 {
                    self.differences.insert(cell, difference);
                }
            }
        }
    }

    fn value(&self, p: usize) -> i64 {
        match self.machine {
            Machine::Array => self.array[p],
            _ => {
                self.ledger.iter().filter(|&&(a, b, _)| a <= p && p <= b).map(|&(_, _, i)| i).sum()
            }
        }
    }

    fn is_overfull(&self) -> bool {
        matches!(self.machine, Machine::Limited(capacity) if self.differences.len() > capacity)
    }
}
