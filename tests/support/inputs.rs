//! Seeded inputs: valid ones, written as people might, and damaged ones.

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
        Format::Cube | Format::ParallelCube => cube(&mut typist, size),
    }
    typist.text.into_bytes()
}

/// The input with a few bytes added, changed or lost.
pub fn damaged(mut input: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    const HARM: &[&[u8]] = &[
        b"",
        b"0",
        b"9",
        b"-",
        b"+",
        b" ",
        b"\n",
        b"\r",
        b"\x1a",
        b"\xc2",
        b"\xa0",
        b"\xc2\xa0",
        b"\xef\xbb",
        b"\0",
        b"\r\0",
        b"\xef\xbb\xbf",
        b"\n\xef\xbb\xbf",
        b"\x0b",
        b"p",
        b"P",
        b"x",
        b".",
        b",",
        b")",
        b"/",
        b":",
        b"@",
        b"[",
        b"`",
        b"{",
        b"\x0c",
        b" 18 ",
        b" 42 ",
        b" 0 ",
        b" 1000000 ",
        b" 1001 ",
        b" -1001 ",
        b"000000000000000000000000000",
        b"99999999999999999999",
    ];
    for _ in 0..rng.usize(1..3) {
        let start = rng.usize(..=input.len());
        let lost = if rng.u8(..10) == 0 { input.len() } else { rng.usize(..3) };
        input.splice(start..input.len().min(start + lost), pick(rng, HARM).iter().copied());
    }
    input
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
    /// The chance, in 256, that a word or a separator is unusual.
    oddity: u8,
}

impl<'a> Typist<'a> {
    fn new(rng: &'a mut Rng) -> Self {
        let text = pick(rng, &["", "", "\u{feff}"]).into();
        Self {
            text,
            line_end: pick(rng, &["\n", "\n", "\n", "\r\n", "\r", "\r\0", "\n\u{feff}"]),
            oddity: pick(rng, &[0, 0, 3, 30, 200]),
            rng,
        }
    }

    fn is_odd(&mut self) -> bool {
        self.rng.u8(..) < self.oddity
    }

    fn number(&mut self, number: i64, separator: &str) {
        let word = match (self.is_odd(), self.rng.bool()) {
            (false, _) => format!("{number}"),
            (true, false) => format!("{number:+0width$}", width = self.rng.usize(..=32)),
            (true, true) => format!("{number:0width$}", width = self.rng.usize(..=32)),
        };
        self.word(&word, separator);
    }

    fn word(&mut self, word: &str, separator: &str) {
        let wide = " ".repeat(70);
        let odd = self.is_odd().then(|| {
            pick(self.rng, &["\t", "\u{a0}", "\r", "\r\n", "\n\n", "\x0b", "\x0c", "  ", &wide])
        });
        self.text.extend([word, odd.unwrap_or(separator)]);
    }
}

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
            if typist.rng.bool() {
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
        typist.number((words.len() + length - program) as i64, typist.line_end);
        words.into_iter().for_each(|word| typist.number(word, " "));
        for _ in program..length {
            let (any, junk) =
                (typist.rng.i64(-1 << 30..1 << 30), "x".repeat(typist.rng.usize(1..100)));
            let (word, junk) = (
                pick(typist.rng, &[any, any, 18, 42, 0]),
                pick(typist.rng, &["-", "1.5", "é", "\0\0", &junk]),
            );
            if typist.is_odd() { typist.word(junk, " ") } else { typist.number(word, " ") }
        }
        typist.word("", typist.line_end);
    }
    typist.number(0, typist.line_end);
    typist.text += &" ".repeat(typist.rng.usize(..100));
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

fn cube(typist: &mut Typist, size: usize) {
    let any = typist.rng.i64(1..=3000);
    let side = pick(typist.rng, &[1, 2, 3, 10, 215, 216, any, any, 30_000]);
    let (mode, cases) = (pick(typist.rng, &["N", "n", "C", "c"]), size.div_ceil(3).max(1));
    typist.number(side, typist.line_end);
    typist.word(mode, typist.line_end);
    typist.number(cases as i64, typist.line_end);
    let (open, comma, close) =
        pick(typist.rng, &[("", " ", ""), ("", " ", ""), ("", ",", ""), ("(", ",", ")")]);
    for _ in 0..cases {
        let mut upto = |most| {
            let any = typist.rng.i64(1..=most);
            pick(typist.rng, &[1, any, any, any, most])
        };
        let [number, x, y, z] = [side.pow(3), side, side, side].map(&mut upto);
        if mode.eq_ignore_ascii_case("N") {
            typist.number(number, typist.line_end);
        } else {
            typist.text += open;
            typist.number(x, comma);
            typist.number(y, comma);
            typist.number(z, &[close, typist.line_end].concat());
        }
    }
    typist.text += &"1 ".repeat(typist.rng.usize(..100));
}
