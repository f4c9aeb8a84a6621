//! A vector path that did nothing would still give the right results, through the byte path. So
//! these tests count how many bytes it leaves to that path.

extern crate std;

use std::{format, vec};

use fearless_simd::{Level, dispatch};

use super::block::{BEHIND, blocks};
use super::counts::{COUNTS, Counts};
use super::cursor::Cursor;
use super::plang;
use crate::auto::Auto;
use crate::cube::{Cube, Walk};
use crate::decoder::{Decoder, Status};
use crate::plang::Plang;
use crate::stream::{LineStarts, Place, TokenKind};
use crate::vm::{Sparse, Vm};

fn counts(mut decoder: impl Decoder, input: &str) -> Counts {
    let progress = decoder.decode(input.as_bytes(), &mut vec![0; 20 * input.len()]);
    assert_eq!(progress.status, Status::NeedsInput);
    COUNTS.take()
}

/// Asserts that, of `start` and many repeats of `text`, only the two ends go byte by byte.
#[track_caller]
fn takes_the_bulk(decoder: impl Decoder, start: &str, text: &str) -> Counts {
    let input = format!("{start}{}", text.repeat(500));
    let counts = counts(decoder, &input);
    let left = input.len() - counts.bytes;
    assert!(left <= 150, "{left} bytes were left of {text:?}");
    counts
}

#[test]
fn it_backs_off_where_it_takes_nothing() {
    #[track_caller]
    fn is_seldom_tried(decoder: impl Decoder, start: &str, text: &str) {
        let input = format!("{start}{}", text.repeat(5000));
        let tries = counts(decoder, &input).tries;
        assert!(tries <= input.len() / 400, "{tries} tries of {text:?}");
    }
    is_seldom_tried(Plang::new(), "", "\n\u{feff}pa");
    is_seldom_tried(Vm::new(&mut Sparse::<2>::new()), "4000000 ", "42 1\r\0");
    is_seldom_tried(Cube::default(), "9 N 99999 ", "1\r\0");
}

#[test]
fn plain_words_go_to_the_rules_singly_only_at_the_ends_of_a_batch() {
    for text in ["42 1 ", "18 0 999999 -1000 "] {
        let counts = takes_the_bulk(Vm::new(&mut Sparse::<2>::new()), "4000000 ", text);
        assert!(counts.single_words <= 12, "{text}");
    }
    for text in ["42 1\n", "42\n1\n"] {
        let counts = takes_the_bulk(Vm::new(&mut Sparse::<2>::new()), "4000000\n", text);
        assert!(counts.single_words <= 12, "{text}");
    }
    let header = "9\nC\n99999\n";
    for (start, text) in
        [("30000 N 99999 ", "27000000000000\n1\n"), (header, "1 9 1\n"), (header, "1\n9\n1\n")]
    {
        let counts = takes_the_bulk(Cube::default(), start, text);
        assert!(counts.single_words <= 12, "{text}");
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
        takes_the_bulk(Vm::new(&mut Sparse::<2>::new()), start, text);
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
        takes_the_bulk(Plang::new(), "", text);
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
        takes_the_bulk(Cube::default(), start, text);
    }
}

#[test]
fn auto() {
    for (start, text) in [("4000000 42 1 ", "42 1 "), ("pa", "pa"), ("9 C 99999 ", "1 9 1\n")] {
        takes_the_bulk(Auto::new(&mut Sparse::<2>::new(), Walk::Zigzag), start, text);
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
