//! The benchmark's inputs.

use std::io::Write;

const CELLS: u64 = 1_000_000;
const LONGEST: u64 = 4_000_000;
const SIDE: u64 = 30_000;

/// The names of the workloads. Each starts with its format's.
pub const WORKLOADS: [&str; 10] = [
    "vm-mixed",
    "vm-prints",
    "vm-adds",
    "vm-aligned",
    "vm-small",
    "vm-noise",
    "plang-long",
    "plang-short",
    "cube-numbers",
    "cube-coordinates",
];

/// The workload of that name, with `scale` times as many messages, lines or cases.
pub fn workload(name: &str, scale: u64) -> Vec<u8> {
    let mut writer = Writer { state: 1, text: Vec::new() };
    let mut repeat = |count: u64, write: &dyn Fn(&mut Writer)| {
        (0..count * scale).for_each(|_| write(&mut writer))
    };
    match name {
        "vm-mixed" => repeat(4, &|writer| writer.message(LONGEST, LONGEST, 50, 1)),
        "vm-prints" => repeat(4, &|writer| writer.message(LONGEST, LONGEST, 2, 1)),
        "vm-adds" => repeat(4, &|writer| writer.message(LONGEST, LONGEST, 99, 1)),
        "vm-aligned" => repeat(4, &|writer| writer.message(LONGEST, LONGEST, 50, 1024)),
        "vm-noise" => repeat(2, &|writer| writer.message(LONGEST, 1000, 50, 1)),
        "vm-small" => repeat(200_000, &|writer| {
            let words = 5 + writer.below(120);
            writer.message(words, words, 50, 1);
        }),
        "plang-long" => repeat(80, &|writer| writer.line(500_000)),
        "plang-short" => repeat(1_000_000, &|writer| {
            let letters = 1 + writer.below(60);
            writer.line(letters);
        }),
        "cube-numbers" => repeat(1_000_000, &|writer| writer.case(&[SIDE.pow(3)])),
        "cube-coordinates" => repeat(1_000_000, &|writer| writer.case(&[SIDE; 3])),
        _ => panic!("no workload is named {name}"),
    }
    let header = |mode| format!("{SIDE}\n{mode}\n{}\n", 1_000_000 * scale).into_bytes();
    match name {
        "cube-numbers" => [header('N'), writer.text].concat(),
        "cube-coordinates" => [header('C'), writer.text].concat(),
        _ if name.starts_with("vm") => writer.ended(),
        _ => writer.text,
    }
}

/// Some 10 KB from the start of a workload of short lines, as a whole input for a chip.
pub fn start_of(name: &str) -> Vec<u8> {
    let text = String::from_utf8(workload(name, 1)).unwrap();
    let lines = |count| text.split_inclusive('\n').take(count).collect::<String>();
    match name.as_bytes()[0] {
        b'v' => lines(60) + "0\n",
        b'p' => lines(160),
        _ => lines(3 + 600).replacen("1000000", "600", 1),
    }
    .into_bytes()
}

/// Eight million words of `vm-mixed`, in messages of `words`.
pub fn messages_of(words: u64) -> Vec<u8> {
    let mut writer = Writer { state: 1, text: Vec::new() };
    (0..2 * LONGEST / words).for_each(|_| writer.message(words, words, 50, 1));
    writer.ended()
}

/// Eight million words of one instruction, in messages of `count` instructions.
pub fn repeated(instruction: &str, count: usize) -> Vec<u8> {
    let words = instruction.split(' ').count() * count + 1;
    let message = format!("{words}\n{}0\n", format!("{instruction} ").repeat(count));
    (message.repeat(2 * LONGEST as usize / words) + "0\n").into_bytes()
}

struct Writer {
    state: u64,
    text: Vec<u8>,
}

impl Writer {
    /// SplitMix64, so that the inputs never change with a library.
    fn below(&mut self, bound: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ mixed >> 31) % bound
    }

    /// A message whose program fills the first `live` of its `words`; noise follows HALT.
    fn message(&mut self, words: u64, live: u64, add_percent: u64, stride: u64) {
        let (mut used, mut last_added) = (0, 1);
        _ = writeln!(self.text, "{words}");
        while used + 5 <= live {
            let [one, other] = [(); 2].map(|()| self.below((CELLS - 1) / stride + 1) * stride);
            if self.below(100) < add_percent {
                let amount = self.below(2001) as i64 - 1000;
                (last_added, used) = (one.min(other), used + 4);
                _ = write!(self.text, "18 {last_added} {} {amount} ", one.max(other));
            } else {
                let cell = if self.below(4) == 0 { last_added } else { one };
                used += 2;
                _ = write!(self.text, "42 {} ", cell.max(1));
            }
        }
        self.text.push(b'0');
        for _ in used + 1..words {
            let noise = self.below((1 << 31) - 1) as i64 - (1 << 30) + 1;
            _ = write!(self.text, " {noise}");
        }
        self.text.push(b'\n');
    }

    fn ended(mut self) -> Vec<u8> {
        self.text.extend(b"0\n");
        self.text
    }

    fn line(&mut self, letters: u64) {
        let mut last = b' ';
        for left in (0..letters).rev() {
            last = if last != b' ' && left > 0 && self.below(6) == 0 {
                b' '
            } else {
                (if self.below(10) == 0 { b'A' } else { b'a' }) + self.below(26) as u8
            };
            self.text.extend([b'p', last]);
        }
        self.text.push(b'\n');
    }

    fn case(&mut self, limits: &[u64]) {
        let numbers: Vec<_> =
            limits.iter().map(|&limit| (1 + self.below(limit)).to_string()).collect();
        _ = writeln!(self.text, "{}", numbers.join(" "));
    }
}
