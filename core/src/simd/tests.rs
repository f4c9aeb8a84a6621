//! A vector path that did nothing would still give the right results, through the byte path. So
//! these tests count how many bytes it leaves to that path.

extern crate std;

use std::cell::Cell;
use std::{format, vec};

use fearless_simd::{Level, dispatch};

use super::block::{BEHIND, blocks};
use super::cursor::{Bulk, Cursor};
use super::plang;
use crate::auto::rules::AutoRules;
use crate::cube::{Walk, rules::CubeRules, sink};
use crate::decoder::Status;
use crate::decoder::engine;
use crate::fault::Expected;
use crate::plang::rules::{PlangRules, Printer};
use crate::stream::Place;
use crate::stream::{Character, LineStarts, Rules, Source, Step, Stream, TokenKind};
use crate::vm::memory::Sparse;
use crate::vm::rules::VmRules;

std::thread_local!(static SINGLE_WORDS: Cell<usize> = const { Cell::new(0) });

/// The vector path calls this for each word that it gives to the rules on its own.
pub(super) fn count_single_word() {
    SINGLE_WORDS.set(SINGLE_WORDS.get() + 1);
}

/// Counts the bytes that are taken in bulk, and then the tries.
struct Counted<R>(R, usize, usize);

impl<R: Rules> Rules for Counted<R> {
    fn on_common_bytes(&mut self, next: impl Source, stream: &mut Stream) -> Option<Step> {
        self.0.on_common_bytes(next, stream)
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) {
        self.0.on_character(character, stream);
    }

    fn on_end(&mut self, stream: &mut Stream) {
        self.0.on_end(stream);
    }

    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        self.0.after_unusual_byte(stream);
    }

    fn expected(&self) -> Expected {
        self.0.expected()
    }
}

impl<R: Bulk> Bulk for Counted<R> {
    fn decode_in_bulk(&mut self, cursor: &mut Cursor<'_>) {
        let start = cursor.read;
        self.0.decode_in_bulk(cursor);
        self.1 += cursor.read - start;
        self.2 += 1;
    }
}

/// Asserts that, of `start` and many repeats of `text`, only the two ends go byte by byte.
#[track_caller]
fn takes_the_bulk(rules: impl Rules + Bulk, start: &str, text: &str) {
    let input = format!("{start}{}", text.repeat(500));
    let mut rules = Counted(rules, 0, 0);
    let room = &mut vec![0; 20 * input.len()];
    let progress = engine::decode(&mut Stream::new(), &mut rules, input.as_bytes(), room);
    assert_eq!(progress.status, Status::NeedsInput);
    let left = input.len() - rules.1;
    assert!(left <= 150, "{left} bytes were left of {text:?}");
}

#[test]
fn it_backs_off_where_it_takes_nothing() {
    #[track_caller]
    fn is_seldom_tried(rules: impl Rules + Bulk, start: &str, text: &str) {
        let input = format!("{start}{}", text.repeat(5000));
        let mut rules = Counted(rules, 0, 0);
        let room = &mut vec![0; 20 * input.len()];
        let progress = engine::decode(&mut Stream::new(), &mut rules, input.as_bytes(), room);
        assert_eq!(progress.status, Status::NeedsInput);
        assert!(rules.2 <= input.len() / 400, "{} tries of {text:?}", rules.2);
    }
    is_seldom_tried(PlangRules(Printer), "", "\n\u{feff}pa");
    is_seldom_tried(VmRules::new(&mut Sparse::<2>::new()), "4000000 ", "42 1\r\0");
    is_seldom_tried(CubeRules::new(Walk::Zigzag, sink::Printer), "9 N 99999 ", "1\r\0");
}

#[test]
fn plain_words_go_to_the_rules_singly_only_at_the_ends_of_a_batch() {
    for text in ["42 1 ", "18 0 999999 -1000 "] {
        takes_the_bulk(VmRules::new(&mut Sparse::<2>::new()), "4000000 ", text);
        assert!(SINGLE_WORDS.take() <= 12, "{text}");
    }
    for text in ["42 1\n", "42\n1\n"] {
        takes_the_bulk(VmRules::new(&mut Sparse::<2>::new()), "4000000\n", text);
        assert!(SINGLE_WORDS.take() <= 12, "{text}");
    }
    let header = "9\nC\n99999\n";
    for (start, text) in
        [("30000 N 99999 ", "27000000000000\n1\n"), (header, "1 9 1\n"), (header, "1\n9\n1\n")]
    {
        takes_the_bulk(CubeRules::new(Walk::Zigzag, sink::Printer), start, text);
        assert!(SINGLE_WORDS.take() <= 12, "{text}");
    }
}

#[test]
fn vm() {
    for (start, text) in [
        ("", "7\n18 1 999999 -1000 42 1 0\n"),
        ("", "8\r\n18\t+1\u{a0}00000000000000001 -00000001 42 00000001 0 -1073741823\r"),
        ("4000000\r", "42\r1\r"),
        ("4000000 ", "18 0 0 -0 42 999999 "),
        ("4000000 ", &format!("{:200}", "42 1")),
        ("4000000 0 ", "1.5 é\n"),
        ("4000000\n0 ", "1.5 é "),
    ] {
        takes_the_bulk(VmRules::new(&mut Sparse::<2>::new()), start, text);
    }
}

#[test]
fn plang() {
    for text in [
        "pa",
        "pap pZ\n",
        "pa\r\n",
        "pa\r",
        "Ppppp~ pã,\u{a0}pz\r\n",
        "ppp, ",
        "\n",
        "\r\n",
        "pa\r\0",
        "\0",
    ] {
        takes_the_bulk(PlangRules(Printer), "", text);
    }
}

#[test]
fn plang_as_in_the_statement_needs_only_the_quickest_loop() {
    let input = format!("pap pZ\n{}\r\n", "pn".repeat(50)).repeat(10);
    let mut cursor = Cursor {
        input: input.as_bytes(),
        read: 0,
        output: &mut [0; 1000],
        written: 0,
        place: Place::START,
        lines: LineStarts::FIRST,
    };
    dispatch!(Level::new(), simd => plang::pairs(simd, &mut cursor));
    assert_eq!(cursor.place, Place { line: 19, column: 1 });
}

#[test]
fn cube() {
    for (start, text) in [
        ("30000 N 99999 ", "27000000000000\n1\n123456789\n"),
        ("9 C 99999 ", "1 9 1\n"),
        ("9 C 99999 ", "(1,00000002,3)"),
    ] {
        takes_the_bulk(CubeRules::new(Walk::Zigzag, sink::Printer), start, text);
    }
}

#[test]
fn auto_reaches_the_fast_path_and_the_vector_path() {
    for (start, text) in [("4000000 42 1 ", "42 1 "), ("pa", "pa"), ("9 C 99999 ", "1 9 1\n")] {
        let memory = &mut Sparse::<2>::new();
        takes_the_bulk(AutoRules::new(memory, Walk::Zigzag), start, text);

        let mut rules = AutoRules::new(memory, Walk::Zigzag);
        let stream = &mut Stream::new();
        _ = engine::decode(stream, &mut rules, start.as_bytes(), &mut [0; 64]);
        let mut bytes = text.bytes();
        let step = rules.on_common_bytes(|| bytes.next(), stream);
        assert!(matches!(step, Some(Step::Check | Step::Write(_))), "{start}");
    }
}

#[test]
fn vectors_find_the_same_separators_as_the_byte_path() {
    for kind in [TokenKind::Word, TokenKind::Coordinate] {
        for byte in 0..=u8::MAX {
            let input = [byte; 100];
            let mask = dispatch!(Level::new(), simd => {
                blocks(simd, &input, BEHIND).next().unwrap().separators(kind)
            });
            assert_eq!(mask == u64::MAX, kind.is_separator(byte), "{byte}");
        }
    }
}
