//! The machine of the statement.

use crate::text::{Text, WHITESPACE};
use crate::{Conclusion, Refusal};

/// The machine's cells.
pub trait Cells {
    /// Returns false if the memory is too small for the result.
    fn add(&mut self, a: usize, b: usize, i: i64) -> bool;
    fn value(&self, p: usize) -> i64;
}

/// The statement's own memory: a million cells, and a loop for ADD.
pub struct Array(Vec<i32>);

impl Array {
    pub fn new() -> Self {
        Self(vec![0; 1_000_000])
    }
}

impl Cells for Array {
    fn add(&mut self, a: usize, b: usize, i: i64) -> bool {
        self.0[a..=b].iter_mut().for_each(|cell| *cell += i as i32);
        true
    }

    fn value(&self, p: usize) -> i64 {
        self.0[p].into()
    }
}

pub fn decode<C: Cells>(
    mut text: Text,
    cleared: impl Fn() -> C,
    output: &mut Vec<u8>,
) -> Conclusion {
    while text.has_word(WHITESPACE) {
        match text.number(WHITESPACE, 0..=4_000_000)? {
            (0, _) => return Ok(("Complete", text.place())),
            (count, _) => message(&mut text, count, cleared(), output)?,
        }
    }
    Ok(("NoFinalZero", text.place()))
}

fn message(
    text: &mut Text,
    mut left: i64,
    mut cells: impl Cells,
    output: &mut Vec<u8>,
) -> Result<(), Refusal> {
    output.extend(b"MENSAGEM: [");
    loop {
        match text.any_number(WHITESPACE)? {
            (18, place) if left < 5 => return Err(("NoHalt", place)),
            (18, _) => {
                let (a, _) = text.number(WHITESPACE, 0..=999_999)?;
                let (b, _) = text.number(WHITESPACE, a..=999_999)?;
                let (i, place) = text.number(WHITESPACE, -1000..=1000)?;
                if !cells.add(a as usize, b as usize, i) {
                    return Err(("MemoryFull", place));
                }
                left -= 4;
            }
            (42, place) if left < 3 => return Err(("NoHalt", place)),
            (42, _) => {
                let p = text.number(WHITESPACE, 1..=999_999)?.0 as usize;
                let difference = cells.value(p) - cells.value(p - 1);
                output.push(if difference < 0 { b' ' } else { b'A' + (difference % 26) as u8 });
                left -= 2;
            }
            (0, _) => break,
            (_, place) => return Err(("UnknownOpcode", place)),
        }
    }
    output.extend(b"]\n");
    (1..left).try_for_each(|_| text.any_word(WHITESPACE).map(drop))
}
