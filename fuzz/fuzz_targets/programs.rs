//! Valid `vm` programs over several messages: every memory against the reference.

#![no_main]

use std::iter::repeat_n;
use std::sync::Mutex;

use arbitrary::Arbitrary;
use decifra_core::vm::{CELLS, Fenwick, Instruction, Memory, Sparse, Trie, Vm};
use decifra_fuzz::rarely;
use decifra_tests::{Format, Machine, VM, by_slices, reference, same, tree};

/// The ADDs that a tree logs before it must wipe itself instead.
const LOGGED_ADDS: usize = 8192;
/// The ADDs of a long message: around that limit, or enough for a sum that 23 bits cannot hold.
const LONG: [usize; 4] = [LOGGED_ADDS - 1, LOGGED_ADDS, LOGGED_ADDS + 1, 9000];

#[derive(Arbitrary, Debug)]
struct Input {
    memory: u8,
    sizes: [u8; 4],
    messages: Vec<Vec<Step>>,
}

#[derive(Arbitrary, Debug)]
enum Step {
    Add(Cell, Cell, u16),
    Print(Cell),
}

#[derive(Arbitrary, Debug)]
enum Cell {
    Any(u32),
    /// At most three cells before the end of the memory, or of a node in radix 1008 or 2.
    WideNode(u16, u8),
    BinaryNode(u8, u8),
    Last(u8),
    /// An edge of an earlier ADD, perhaps of an earlier message.
    Again(u8),
}

impl Cell {
    fn number(&self, edges: &[u32]) -> u32 {
        let before = |end: u32, back: u8| end.saturating_sub(u32::from(back % 4)).min(CELLS - 1);
        match *self {
            Self::Any(cell) => cell % CELLS,
            Self::WideNode(node, back) => before(1008 * u32::from(node % 1000), back),
            Self::BinaryNode(bits, back) => before(u32::from(bits / 20 + 1) << (bits % 20), back),
            Self::Last(back) => before(CELLS, back),
            Self::Again(index) => edges[usize::from(index) % edges.len()],
        }
    }
}

fn programs(messages: &[Vec<Step>]) -> Vec<Vec<Instruction>> {
    let mut edges = vec![1];
    let mut instruction = |step: &Step| match step {
        Step::Add(one, other, amount) => {
            let (one, other) = (one.number(&edges), other.number(&edges));
            let (first, last) = (one.min(other), one.max(other));
            edges.extend([first, (last + 1).min(CELLS - 1)]);
            Instruction::Add { first, last, amount: i32::from(amount % 2001) - 1000 }
        }
        Step::Print(cell) => Instruction::Print { cell: cell.number(&edges).max(1) },
    };
    let own: Vec<Vec<_>> =
        messages.iter().map(|steps| steps.iter().map(&mut instruction).collect()).collect();
    // The first and the last message print those cells and their wide nodes, which must be zero.
    let above = |&cell: &u32| [cell.max(1), (cell / 1008 * 1008 + 1007).min(CELLS - 1)];
    let probe = [edges.iter().flat_map(above).map(|cell| Instruction::Print { cell }).collect()];
    [&probe[..], &own, &probe].concat()
}

fn text(programs: &[Vec<Instruction>]) -> Vec<u8> {
    let mut text = String::new();
    for program in programs {
        let words = program.iter().map(|instruction| match instruction {
            Instruction::Add { first, last, amount } => format!("18 {first} {last} {amount} "),
            Instruction::Print { cell } => format!("42 {cell} "),
            Instruction::Halt => unreachable!(),
        });
        let words: String = words.collect();
        text += &format!("{}\n{words}0\n", words.split(' ').count());
    }
    (text + "0\n").into_bytes()
}

/// Repeats one ADD at the start of `program` until it has `count` ADDs, and prints the large sum.
fn lengthen(program: &mut Vec<Instruction>, count: usize) {
    let adds = program.iter().filter(|it| matches!(it, Instruction::Add { .. })).count();
    let repeated = Instruction::Add { first: 1, last: 1, amount: 1000 };
    program.splice(..0, repeat_n(repeated, count.saturating_sub(adds)));
    program.push(Instruction::Print { cell: 1 });
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    static TEXTBOOK: Mutex<Fenwick<2>> = Mutex::new(Fenwick::new());
    // The square of this radix is the number of cells, so it has a level for the last cell alone.
    static SQUARE: Mutex<Fenwick<1000>> = Mutex::new(Fenwick::new());
    static SPARSE: Mutex<Sparse<4096>> = Mutex::new(Sparse::new());
    static TRIE: Mutex<Trie<4096>> = Mutex::new(Trie::new());
    let mut programs = programs(&input.messages);
    if programs[1].len() >= 4 && rarely((&programs, input.sizes), 128) {
        lengthen(&mut programs[1], LONG[usize::from(input.sizes[0] % 4)]);
    }
    let text = text(&programs);
    // On the plain array one ADD can take a millisecond.
    let is_small = input.messages.len() <= 4 && text.len() <= 1000;
    let machine = if is_small && rarely(&text, 4096) { Format::Vm(Machine::Array) } else { VM };
    let expected = reference(machine, &text);
    assert_eq!(expected.ending, "Done");
    let check = |memory: &mut dyn Memory, cuts| {
        same(&by_slices(&mut Vm::new(memory), &text, &cuts).0, &expected, &text);
    };
    let cuts = decifra_fuzz::cuts(input.sizes);
    match input.memory % 5 {
        0 => check(&mut *tree(), cuts),
        1 => check(&mut *TEXTBOOK.lock().unwrap(), cuts),
        2 => check(&mut *SPARSE.lock().unwrap(), cuts),
        3 => check(&mut *SQUARE.lock().unwrap(), cuts),
        _ => check(&mut *TRIE.lock().unwrap(), cuts),
    }
});
