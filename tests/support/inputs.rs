//! Seeded inputs: valid ones, written as people might, and damaged ones.

use fastrand::Rng;

use crate::Format;

/// A valid input of about `size` words or characters.
pub fn valid(format: Format, rng: &mut Rng, size: usize) -> Vec<u8> {
    let mut page = Page::new(rng);
    match format {
        Format::Auto => {
            let format = pick(page.rng, &[crate::VM, Format::Plang, Format::Cube]);
            return valid(format, page.rng, size);
        }
        Format::Vm(_) => vm(&mut page, size),
        Format::Plang => plang(&mut page, size),
        Format::Cube | Format::ParallelCube => cube(&mut page, size),
    }
    page.text.into_bytes()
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

/// Text with habits of its own.
struct Page<'a> {
    rng: &'a mut Rng,
    text: String,
    line_end: &'static str,
    /// The chance, in 256, that a word or a blank is unusual.
    oddity: u8,
}

impl<'a> Page<'a> {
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

    fn number(&mut self, number: i64, blank: &str) {
        let word = match (self.is_odd(), self.rng.bool()) {
            (false, _) => format!("{number}"),
            (true, false) => format!("{number:+0width$}", width = self.rng.usize(..=32)),
            (true, true) => format!("{number:0width$}", width = self.rng.usize(..=32)),
        };
        self.word(&word, blank);
    }

    fn word(&mut self, word: &str, blank: &str) {
        let wide = " ".repeat(70);
        let odd = self.is_odd().then(|| {
            pick(self.rng, &["\t", "\u{a0}", "\r", "\r\n", "\n\n", "\x0b", "\x0c", "  ", &wide])
        });
        self.text.extend([word, odd.unwrap_or(blank)]);
    }
}

fn vm(page: &mut Page, size: usize) {
    let mut left = size;
    while left > 0 {
        let (mut words, mut edges) = (Vec::new(), vec![1]);
        let length = page.rng.usize(1..=left);
        left -= length;
        let program = if page.rng.bool() { length } else { page.rng.usize(..length) };
        while words.len() < program {
            let mut cell =
                || if page.rng.bool() { pick(page.rng, &edges) } else { cell(page.rng).into() };
            let (one, other) = (cell(), cell());
            if page.rng.bool() {
                let any = page.rng.i64(-1000..=1000);
                words.extend([
                    18,
                    one.min(other),
                    one.max(other),
                    pick(page.rng, &[any, any, 1000, -1000, 0]),
                ]);
                edges.extend([one.min(other), (one.max(other) + 1).min(999_999)]);
            } else {
                words.extend([42, one.max(1)]);
            }
        }
        words.push(0);
        page.number((words.len() + length - program) as i64, page.line_end);
        words.into_iter().for_each(|word| page.number(word, " "));
        for _ in program..length {
            let (any, junk) = (page.rng.i64(-1 << 30..1 << 30), "x".repeat(page.rng.usize(1..100)));
            let (word, junk) = (
                pick(page.rng, &[any, any, 18, 42, 0]),
                pick(page.rng, &["-", "1.5", "é", "\0\0", &junk]),
            );
            if page.is_odd() { page.word(junk, " ") } else { page.number(word, " ") }
        }
        page.word("", page.line_end);
    }
    page.number(0, page.line_end);
    page.text += &" ".repeat(page.rng.usize(..100));
}

fn plang(page: &mut Page, size: usize) {
    let line = pick(page.rng, &[3, 30, 1000]);
    for _ in 0..size {
        let any = page.rng.alphabetic();
        let letter = pick(page.rng, &[any, any, any, 'p', ' ']);
        let unit = if page.rng.u32(..line) == 0 {
            page.line_end.into()
        } else if page.is_odd() {
            let sign = pick(
                page.rng,
                &[" ", "\u{a0}", "\t", "ã", "à", "º", "@", "[", "`", "{", "7", "\0"],
            );
            pick(page.rng, &[sign, &format!("p{sign}"), &format!("P{letter}")]).into()
        } else {
            format!("p{letter}")
        };
        page.text += &unit;
    }
}

fn cube(page: &mut Page, size: usize) {
    let any = page.rng.i64(1..=3000);
    let side = pick(page.rng, &[1, 2, 3, 10, 215, 216, any, any, 30_000]);
    let (mode, cases) = (pick(page.rng, &["N", "n", "C", "c"]), size.div_ceil(3).max(1));
    page.number(side, page.line_end);
    page.word(mode, page.line_end);
    page.number(cases as i64, page.line_end);
    let (open, comma, close) =
        pick(page.rng, &[("", " ", ""), ("", " ", ""), ("", ",", ""), ("(", ",", ")")]);
    for _ in 0..cases {
        let mut upto = |most| {
            let any = page.rng.i64(1..=most);
            pick(page.rng, &[1, any, any, any, most])
        };
        let [number, x, y, z] = [side.pow(3), side, side, side].map(&mut upto);
        if mode.eq_ignore_ascii_case("N") {
            page.number(number, page.line_end);
        } else {
            page.text += open;
            page.number(x, comma);
            page.number(y, comma);
            page.number(z, &[close, page.line_end].concat());
        }
    }
    page.text += &"1 ".repeat(page.rng.usize(..100));
}
