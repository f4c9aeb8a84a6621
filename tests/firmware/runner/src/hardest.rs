//! The inputs that cost each decoder most.

/// An input whose `body` is measured, once its `lead` has filled the memory.
#[derive(Clone, Debug)]
pub struct Hard {
    pub lead: String,
    pub body: String,
}

/// Letters and line ends that miss the fast path.
pub fn plang() -> Vec<Hard> {
    let units = ["pa", "Pa", "\n", "\r", "\t", "é", "º", "\u{a0}", "\n\u{feff}", "\n\u{ff21}"];
    units.map(|unit| Hard { lead: "pa".into(), body: unit.repeat(200) }).into()
}

/// The shortest cases, which have the most work for each byte, and the longest lines.
pub fn cube() -> Vec<Hard> {
    let cases =
        [("N", "9 "), ("N", "26998650015000 "), ("C", "9 9 8 "), ("C", "30000 30000 30000 ")];
    let hard = |(mode, case): (&str, &str)| Hard {
        lead: format!("30000 {mode} 200 "),
        body: case.repeat(200),
    };
    cases.map(hard).iter().flat_map(spellings).collect()
}

/// Messages for a memory with room for `entries` differences, in each spelling.
pub fn small_memory(entries: usize) -> Vec<Hard> {
    plain_messages(entries).iter().flat_map(spellings).collect()
}

/// The same, only as the statement spells them.
pub fn plain_messages(entries: usize) -> [Hard; 4] {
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
    [
        message(&fill(entries - 2), &"18 1 1 1 18 1 1 -1 ".repeat(100)),
        message(&(fill(entries - 1) + "18 9 999999 1 "), &walk.repeat(20)),
        message(&fill(entries), &"42 1 ".repeat(200)),
        Hard { lead: String::new(), body: "1 0 ".repeat(200) + "0 " },
    ]
}

/// PRINTs of a node that sums a block, and messages on both sides of the change from log to wipe.
pub fn fenwick() -> Vec<Hard> {
    let adds = |count| {
        let body = "18 1 1 1 ".repeat(count) + "0 1 0 0 ";
        Hard { lead: format!("{} ", 4 * count + 1), body }
    };
    let mut inputs = spellings(&message("", &"42 1007 ".repeat(200)));
    inputs.extend([adds(8191), adds(8192)]);
    inputs
}

/// The most whitespace that detection reads.
pub fn detection() -> Hard {
    Hard { lead: String::new(), body: "\r".repeat(4090) + "1 0 0 " }
}

/// An input of one message.
fn message(lead: &str, body: &str) -> Hard {
    let count = lead.split_whitespace().chain(body.split_whitespace()).count() + 1;
    Hard { lead: format!("{count} {lead}"), body: format!("{body}0 0 ") }
}

/// The body as it is, with separators and signs that miss the fast path, and with the most leading
/// zeros, which make the longest call.
fn spellings(Hard { lead, body }: &Hard) -> Vec<Hard> {
    let spell = |write: fn(i64) -> String| {
        let numbers = body.split_whitespace().map(|word| word.parse().unwrap());
        Hard { lead: lead.clone(), body: numbers.map(write).collect() }
    };
    vec![
        spell(|number| format!("{number} ")),
        spell(|number| format!("{number}\t")),
        spell(|number| format!("{number}\r")),
        spell(|number| format!("{number:+}\r")),
        spell(|number| format!("{number:032}\r")),
    ]
}
