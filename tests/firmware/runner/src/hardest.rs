//! The inputs that cost each decoder most.

/// Each body repeats one costly part until it has this many bytes. A server that is too slow by one
/// part in 300 then overruns a queue of 64.
const BODY: usize = 20_000;

/// An input whose `body` is measured, once its `lead` has filled the memory.
#[derive(Clone, Debug)]
pub struct Hard {
    pub lead: String,
    pub body: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    /// Single spaces, LF, and numbers with no `+` or leading zeros.
    AsInTheStatement,
    Any,
}

impl Spelling {
    /// Some `numbers` as they are, with separators and signs that miss the fast path, and with the
    /// most leading zeros, which make the longest call.
    fn of(self, numbers: &str) -> Vec<String> {
        let spell = |write: fn(i64) -> String| {
            numbers.split_whitespace().map(|word| write(word.parse().unwrap())).collect()
        };
        let mut spellings = vec![spell(|number| format!("{number} "))];
        if self == Self::Any {
            spellings.extend([
                spell(|number| format!("{number}\t")),
                spell(|number| format!("{number}\r")),
                spell(|number| format!("{number:+}\r")),
                spell(|number| format!("{number:032}\r")),
            ]);
        }
        spellings
    }
}

fn repeats(part: &str) -> usize {
    BODY.div_ceil(part.len())
}

/// Letters and line ends that print the most, or that miss the fast path.
pub fn plang(spelling: Spelling) -> Vec<Hard> {
    let mut parts = vec!["pa", "pa\n", " ", "\n"];
    if spelling == Spelling::Any {
        parts.extend(["Pa", "\r", "\t", "é", "º", "\u{a0}", "\n\u{feff}", "\n\u{ff21}"]);
    }
    parts.iter().map(|part| Hard { lead: "pa".into(), body: part.repeat(repeats(part)) }).collect()
}

/// The shortest cases, which have the most work for each byte, and the longest lines.
pub fn cube(spelling: Spelling) -> Vec<Hard> {
    let cases = [("N", "9"), ("N", "26998650015000"), ("C", "9 9 8"), ("C", "30000 30000 30000")];
    let mut inputs = Vec::new();
    for (mode, case) in cases {
        for case in spelling.of(case) {
            // A case prints so much that a tenth as many take as long.
            let count = repeats(&case) / 10;
            inputs.push(Hard { lead: format!("30000 {mode} {count} "), body: case.repeat(count) });
        }
    }
    inputs
}

/// Messages for a memory with room for `entries` differences.
pub fn small_memory(entries: usize, spelling: Spelling) -> Vec<Hard> {
    // Each of these cells shares its low bits with a cell of one digit, which so lies at the very
    // bottom of a trie. In a sorted list, that cell comes before them all.
    let deep = (4..20).flat_map(|bit| (0..10).map(move |low| low + (1 << bit)));
    let deep = deep.flat_map(|cell| [cell, cell + (1 << 19)]).filter(|&cell| cell < 1_000_000);
    let mut cells = Vec::new();
    for cell in deep.chain(999_000..) {
        if cells.len() == entries {
            break;
        } else if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    let fill = |count| -> String {
        cells[..count].iter().map(|cell| format!("18 {cell} 999999 1 ")).collect()
    };
    // In a full memory, each of these ADDs finds no room for one edge until the other frees some.
    let walk: String = (0..9).rev().map(|cell| format!("18 {cell} {cell} 1 ")).collect();
    let walk = walk + "18 0 8 -1 ";
    let empty_messages = |message: String| Hard {
        lead: String::new(),
        body: message.repeat(repeats(&message) / 3) + "0 ",
    };
    [
        messages(&fill(entries - 2), "18 1 1 1 18 1 1 -1", spelling),
        messages(&(fill(entries - 1) + "18 9 999999 1 "), &walk, spelling),
        messages(&fill(entries), "42 1", spelling),
        spelling.of("1 0").into_iter().map(empty_messages).collect(),
    ]
    .concat()
}

/// PRINTs of a node that sums a block, and messages on both sides of the change from log to wipe.
pub fn fenwick() -> Vec<Hard> {
    let adds = |count| {
        // The next message prints nothing, so its sender does not slow down.
        let next = format!("401 {}0 ", "18 1 1 1 ".repeat(100));
        let body = format!("{}0 {next}0 ", "18 1 1 1 ".repeat(count));
        Hard { lead: format!("{} ", 4 * count + 1), body }
    };
    let mut inputs = messages("", "42 1007", Spelling::Any);
    inputs.extend([adds(8191), adds(8192)]);
    inputs
}

/// The most whitespace that detection reads.
pub fn detection() -> Hard {
    Hard { lead: String::new(), body: "\r".repeat(4090) + "1 0 0 " }
}

/// For each spelling, an input of one message, which repeats these `instructions` after its `lead`.
fn messages(lead: &str, instructions: &str, spelling: Spelling) -> Vec<Hard> {
    let message = |part: String| {
        let body = part.repeat(repeats(&part));
        let count = lead.split_whitespace().chain(body.split_whitespace()).count() + 1;
        Hard { lead: format!("{count} {lead}"), body: body + "0 0 " }
    };
    spelling.of(instructions).into_iter().map(message).collect()
}
