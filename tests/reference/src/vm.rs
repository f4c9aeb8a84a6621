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
    let mut count_is_alone = false;
    loop {
        let starts_line = text.starts_line(WHITESPACE);
        let (count, place) = text.number(WHITESPACE, 0..=4_000_000)?;
        if count == 0 {
            return text.rest(WHITESPACE);
        } else if count_is_alone && !starts_line {
            return Err(("CountTooSmall", place));
        }
        let must_be_alone = count_is_alone;
        count_is_alone = starts_line && text.starts_line(WHITESPACE);
        output.extend(b"MENSAGEM: [");
        if must_be_alone && !count_is_alone {
            return Err(("CountTooSmall", text.any_number(WHITESPACE)?.1));
        }
        let (left, has_lone_opcode) = program(&mut text, count, cleared(), output)?;
        unused(&mut text, left as usize, count_is_alone && !has_lone_opcode)?;
    }
}

/// Runs a message up to HALT. Returns how many words are left, and whether the opcode of an ADD or
/// a PRINT stood alone on a line.
fn program(
    text: &mut Text,
    mut left: i64,
    mut cells: impl Cells,
    output: &mut Vec<u8>,
) -> Result<(i64, bool), Refusal> {
    let mut has_lone_opcode = false;
    loop {
        let starts_line = text.starts_line(WHITESPACE);
        let opcode = text.any_number(WHITESPACE)?;
        has_lone_opcode |= opcode.0 != 0 && starts_line && text.starts_line(WHITESPACE);
        match opcode {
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
    Ok((left - 1, has_lone_opcode))
}

/// Takes the words after HALT. If they are `watched`, those past the line of HALT may not start
/// like a message that fits among them.
fn unused(text: &mut Text, count: usize, watched: bool) -> Result<(), Refusal> {
    // Whether each word past the line of HALT starts a line, and its value if it has one.
    let mut past = Vec::new();
    for due in (1..=count).rev() {
        let starts_line = text.starts_line(WHITESPACE);
        let (word, place) = text.any_word(WHITESPACE)?;
        if watched && (starts_line || !past.is_empty()) {
            let word = str::from_utf8(&word).ok().filter(|word| word.len() <= 32);
            past.push((starts_line, word.and_then(|word| word.parse::<i64>().ok())));
        }
        let room = (due + past.len()) as i64 - 2;
        let is_message = match past[..] {
            [(_, Some(1)), (true, Some(0))] => true,
            [(_, Some(count)), (true, Some(0 | 18 | 42)), (false, _)] => {
                (2..=room).contains(&count)
            }
            _ => false,
        };
        if is_message {
            return Err(("CountTooLarge", place));
        }
    }
    Ok(())
}
