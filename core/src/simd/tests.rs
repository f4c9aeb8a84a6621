//! Giving up is always right, so comparing results cannot show that the fast path does its work.
//! These tests count what it leaves to the byte-wise path.

extern crate std;

use std::{format, vec};

use fearless_simd::{Level, dispatch};

use super::{Run, plang};
use crate::cube::{Cases, Walk};
use crate::engine::{Engine, Rules};
use crate::line::Line;
use crate::plang::Letters;
use crate::token::{Cut, Token};
use crate::vm::{Messages, Parser, Sparse};
use crate::{End, ErrorKind, Place, Status};

/// Counts the tokens that are taken one by one.
struct Counted<R>(R, usize);

impl<R: Rules> Rules for Counted<R> {
    fn cut(&self) -> Cut {
        self.0.cut()
    }

    fn take(
        &mut self,
        token: &mut Token<'_>,
        line: &mut Line<'_>,
    ) -> Result<Option<End>, ErrorKind> {
        self.1 += 1;
        self.0.take(token, line)
    }

    fn take_many(&mut self, run: &mut Run<'_>) {
        self.0.take_many(run);
    }
}

/// Asserts that, of `start` and many repeats of `text`, only the two ends go token by token.
#[track_caller]
fn takes_the_bulk(rules: impl Rules, start: &str, text: &str) {
    let (input, mut rules) = (format!("{start}{}", text.repeat(500)), Counted(rules, 0));
    let progress =
        Engine::new().decode(&mut rules, input.as_bytes(), &mut vec![0; 20 * input.len()]);
    assert_eq!(progress.status, Status::NeedsInput);
    assert!(rules.1 <= 100, "{} tokens were left of {text:?}", rules.1);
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
    ] {
        takes_the_bulk(
            Messages { parser: Parser::new(), memory: &mut Sparse::<2>::new() },
            start,
            text,
        );
    }
}

#[test]
fn plang() {
    for text in ["pa", "pap pZ\n", "pa\r\n", "pa\r", "Ppppp~ pã,\u{a0}pz\r\n", "ppp, "] {
        takes_the_bulk(Letters::default(), "", text);
    }
}

#[test]
fn plang_as_in_the_statement_needs_only_the_quickest_loop() {
    let input = format!("pap pZ\n{}\r\n", "pn".repeat(50)).repeat(10);
    let mut run = Run {
        input: input.as_bytes(),
        read: 0,
        output: &mut [0; 1000],
        written: 0,
        place: Place::START,
    };
    dispatch!(Level::new(), simd => plang::pairs(simd, &mut run));
    assert_eq!(run.place, Place { line: 20, column: 65 });
}

#[test]
fn cube() {
    for (start, text) in [
        ("30000 N 99999 ", "27000000000000\n1\n123456789\n"),
        ("9 C 99999 ", "1 9 1\n"),
        ("9 C 99999 ", "(1,00000002,3)"),
    ] {
        takes_the_bulk(Cases::new(Walk::Zigzag), start, text);
    }
}
