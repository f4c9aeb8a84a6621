//! Valid `vm` programs over several messages: two trees and a sparse memory against the reference.

#![no_main]

use std::fmt::Write;
use std::sync::Mutex;

use arbitrary::Arbitrary;
use decifra_core::Decoder;
use decifra_core::vm::{CELLS, Fenwick, Sparse, Vm};
use decifra_tests::{Cuts, VM, by_slices, reference, same, tree};

/// The ADDs that a tree logs before it must wipe itself instead.
const LOGGED_ADDS: usize = 8192;

#[derive(Arbitrary, Debug)]
struct Input {
    sizes: [u8; 4],
    /// From 252, the first message is padded to about `LOGGED_ADDS` ADDs. That is slow,
    /// so most values leave it be.
    padding: u8,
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
    /// At most three cells before the end of a node of the default radix, the textbook's, or memory.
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

fn text(input: &Input) -> String {
    let (mut text, mut edges) = (String::new(), vec![1]);
    let mut write = |words: Vec<i64>| {
        writeln!(text, "{}", words.len() + 1).unwrap();
        words.iter().for_each(|word| write!(text, "{word} ").unwrap());
        text += "0\n";
    };
    for (index, steps) in input.messages.iter().enumerate() {
        let mut words = Vec::new();
        if index == 0 && (252..).contains(&input.padding) {
            let adds = steps.iter().filter(|step| matches!(step, Step::Add(..))).count();
            words = [18, 1, 1, 1]
                .repeat((LOGGED_ADDS - 2 + usize::from(input.padding % 4)).saturating_sub(adds));
        }
        for step in steps {
            match step {
                Step::Add(one, other, amount) => {
                    let (one, other) = (one.number(&edges), other.number(&edges));
                    let (first, last) = (one.min(other), one.max(other));
                    words.extend([18, first.into(), last.into(), i64::from(amount % 2001) - 1000]);
                    edges.extend([first, (last + 1).min(CELLS - 1)]);
                }
                Step::Print(cell) => words.extend([42, cell.number(&edges).max(1).into()]),
            }
        }
        write(words);
    }
    // Whatever the messages touched must be clean again, and so must the wide nodes above it.
    let above = |&cell: &u32| [cell.max(1), (cell / 1008 * 1008 + 1007).min(CELLS - 1)];
    write(edges.iter().flat_map(above).flat_map(|cell| [42, cell.into()]).collect());
    text + "0\n"
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    static TEXTBOOK: Mutex<Fenwick<2>> = Mutex::new(Fenwick::new());
    let text = text(&input).into_bytes();
    let expected = reference(VM, &text);
    assert_eq!(expected.ending, "Complete");
    let check = |decoder: &mut dyn Decoder, cuts| same(&by_slices(decoder, &text, &cuts).0, &expected, &text);
    check(&mut Vm::new(&mut *tree()), decifra_fuzz::cuts(input.sizes));
    check(&mut Vm::new(&mut *TEXTBOOK.lock().unwrap()), Cuts::whole());
    check(&mut Vm::new(&mut Sparse::<4096>::new()), Cuts::whole());
});
