//! Seeded valid inputs, written as people might.

use std::fmt::Write;

use decifra_reference::Face;
use fastrand::Rng;

use crate::Format;

/// A valid input of about `size` words or characters.
pub fn valid(format: Format, rng: &mut Rng, size: usize) -> Vec<u8> {
    let mut typist = Typist::new(rng);
    match format {
        Format::Auto => {
            let format = pick(typist.rng, &[crate::VM, Format::Plang, Format::Cube]);
            return valid(format, typist.rng, size);
        }
        Format::Vm(_) => vm(&mut typist, size),
        Format::Plang => plang(&mut typist, size),
        Format::Cube | Format::ParallelCube => cube(&mut typist, size, format == Format::Cube),
    }
    typist.text.into_bytes()
}

/// A cell at an edge of the memory or of a wide node, or any.
pub fn cell(rng: &mut Rng) -> u32 {
    let width = pick(rng, &[1, 1, 100, 128, 1008, 10_000, 1 << 14, 1 << 19, 1_000_000]);
    (width * rng.u32(..=1_000_000 / width) + rng.u32(..4)).saturating_sub(2).min(999_999)
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Writes a text with its own random habits of spelling and spacing.
struct Typist<'a> {
    rng: &'a mut Rng,
    text: String,
    line_end: &'static str,
    space: &'static str,
    /// The chance, in 256, that a word or a separator is unusual.
    oddity: u8,
    /// Whether it keeps to the statement's lines. If not, a line may end after any word but a count
    /// of `vm` or a mode, so that the lines show nothing.
    keeps_lines: bool,
}

impl<'a> Typist<'a> {
    fn new(rng: &'a mut Rng) -> Self {
        let text = pick(rng, &["", "", "\u{feff}"]).into();
        Self {
            text,
            line_end: pick(rng, &["\n", "\n", "\n", "\r\n", "\r", "\r\0", "\n\u{feff}"]),
            space: pick(rng, &[" ", " ", " ", " ", "\u{a0}", "\t"]),
            oddity: pick(rng, &[0, 0, 3, 30, 200]),
            keeps_lines: rng.u8(..4) > 0,
            rng,
        }
    }

    fn is_odd(&mut self) -> bool {
        self.rng.u8(..) < self.oddity
    }

    /// Adds spaces after the end of a long input, so that the vector path can come near that end.
    fn pad(&mut self) {
        if self.text.len() > 64 {
            self.text += &" ".repeat(self.rng.usize(..200));
        }
    }

    fn number(&mut self, number: i64, separator: &str) {
        _ = match (self.is_odd(), self.rng.bool()) {
            (false, _) => write!(self.text, "{number}"),
            (true, false) => write!(self.text, "{number:+0width$}", width = self.rng.usize(..=32)),
            (true, true) => write!(self.text, "{number:0width$}", width = self.rng.usize(..=32)),
        };
        self.word("", separator);
    }

    fn word(&mut self, word: &str, separator: &str) {
        const WIDE: &str =
            concat!("                                   ", "                                   ");
        const SPACES: &[&str] = &["\t", "\u{a0}", "\x0b", "\x0c", "  ", WIDE];
        const LINE_ENDS: &[&str] = &["\r", "\r\n", "\n\n", " \n\t"];
        let ends_line = match separator {
            SAME_LINE => false,
            _ if self.keeps_lines => separator.ends_with(self.line_end),
            _ => self.rng.bool(),
        };
        let odd = self.is_odd().then(|| pick(self.rng, if ends_line { LINE_ENDS } else { SPACES }));
        let usual = if separator == " " { self.space } else { separator };
        self.text.extend([word, odd.unwrap_or(usual)]);
    }

    /// What follows a count of `vm` or a mode.
    fn after_heading(&self) -> &'static str {
        if self.keeps_lines { self.line_end } else { SAME_LINE }
    }
}

const SAME_LINE: &str = " \t";

/// A program of more words than this starts with a sum that 23 bits cannot hold.
const LARGE_SUM: usize = 45_000;

fn vm(typist: &mut Typist, size: usize) {
    let mut left = size;
    while left > 0 {
        let (mut words, mut edges) = (Vec::new(), vec![1]);
        let length = typist.rng.usize(1..=left);
        left -= length;
        let program = if typist.rng.bool() { length } else { typist.rng.usize(..length) };
        while words.len() < program {
            let mut cell = || {
                if typist.rng.bool() { pick(typist.rng, &edges) } else { cell(typist.rng).into() }
            };
            let (one, other) = (cell(), cell());
            if typist.rng.u8(..32) == 0 || (words.is_empty() && program > LARGE_SUM) {
                // One ADD is repeated, so that its cell has a large sum to print.
                let add = [18, one.max(1), 999_999, pick(typist.rng, &[1000, 999, 997, -1000])];
                let most = (program - words.len()) / 4;
                words.extend(add.repeat(typist.rng.usize(most * 3 / 4..=most)));
                words.extend([42, add[1]]);
            } else if typist.rng.bool() {
                let any = typist.rng.i64(-1000..=1000);
                words.extend([
                    18,
                    one.min(other),
                    one.max(other),
                    pick(typist.rng, &[any, any, 1000, -1000, 0]),
                ]);
                edges.extend([one.min(other), (one.max(other) + 1).min(999_999)]);
            } else {
                words.extend([42, one.max(1)]);
            }
        }
        words.push(0);
        typist.number((words.len() + length - program) as i64, typist.after_heading());
        let line_end = typist.line_end;
        let (after_word, after_instruction) =
            pick(typist.rng, &[(" ", " "), (" ", " "), (" ", line_end), (line_end, line_end)]);
        let mut rest = &words[..];
        while let [opcode, ..] = rest {
            let size = match opcode {
                18 => 4,
                42 => 2,
                _ => 1,
            };
            for (at, &word) in (1..).zip(rest.split_off(..size).unwrap()) {
                typist.number(word, if at < size { after_word } else { after_instruction });
            }
        }
        // After a lone HALT, a word to a line cannot be told from a count that is too large.
        let after_word = if words.len() > 1 { after_word } else { " " };
        for _ in program..length {
            let (any, junk) =
                (typist.rng.i64(-1 << 30..1 << 30), "x".repeat(typist.rng.usize(1..100)));
            let (word, junk) = (
                pick(typist.rng, &[any, any, 18, 42, 0]),
                pick(typist.rng, &["-", "1.5", "é", "\0\0", &junk]),
            );
            if typist.is_odd() {
                typist.word(junk, after_word)
            } else {
                typist.number(word, after_word)
            }
        }
        typist.word("", typist.line_end);
    }
    typist.number(0, typist.line_end);
    typist.pad();
}

fn plang(typist: &mut Typist, size: usize) {
    let line = pick(typist.rng, &[3, 30, 1000]);
    for _ in 0..size {
        let any = typist.rng.alphabetic();
        let letter = pick(typist.rng, &[any, any, any, 'p', ' ']);
        let unit = if typist.rng.u32(..line) == 0 {
            typist.line_end.into()
        } else if typist.is_odd() {
            let sign = pick(
                typist.rng,
                &[" ", "\u{a0}", "\t", "ã", "à", "º", "@", "[", "`", "{", "7", "\0"],
            );
            pick(typist.rng, &[sign, &format!("p{sign}"), &format!("P{letter}")]).into()
        } else {
            format!("p{letter}")
        };
        typist.text += &unit;
    }
}

/// The x, y and z of the cell with `number`.
pub fn cell_of_number(number: i64, side: i64, face: &Face) -> [i64; 3] {
    let area = side * side;
    let (z, step) = ((number - 1) / area + 1, (number - 1) % area + 1);
    let (x, y) = face.cell(if z % 2 == 1 { step } else { area + 1 - step });
    [x, y, z]
}

fn cube(typist: &mut Typist, size: usize, zigzag: bool) {
    let any = typist.rng.i64(1..=3000);
    let side = pick(typist.rng, &[1, 2, 3, 10, 215, 216, any, 29_999, 30_000]);
    let (mode, cases) = (pick(typist.rng, &["N", "n", "C", "c"]), size.div_ceil(3).max(1));
    typist.number(side, typist.line_end);
    typist.word(mode, typist.after_heading());
    typist.number(cases as i64, typist.line_end);
    let line_end = typist.line_end;
    let (open, comma, close) = pick(
        typist.rng,
        &[("", " ", ""), ("", " ", ""), ("", line_end, ""), ("", ",", ""), ("(", ",", ")")],
    );
    for _ in 0..cases {
        let mut upto = |most| {
            let any = typist.rng.i64(1..=most);
            pick(typist.rng, &[1, any, any, any, most])
        };
        let [mut number, mut x, mut y, mut z] = [side.pow(3), side, side, side].map(&mut upto);
        if typist.rng.u8(..4) == 0 {
            // A number near a multiple of a power of ten has long runs of zeros or nines.
            let unit = 10_i64.pow(typist.rng.u32(..=number.ilog10()));
            number = (number / unit * unit + typist.rng.i64(-2..=2)).clamp(1, side.pow(3));
            [x, y, z] = cell_of_number(number, side, &Face::computed(side, zigzag));
        }
        if mode.eq_ignore_ascii_case("N") {
            typist.number(number, typist.line_end);
        } else {
            typist.text += open;
            typist.number(x, comma);
            typist.number(y, comma);
            typist.number(z, &[close, typist.line_end].concat());
        }
    }
    typist.pad();
}
