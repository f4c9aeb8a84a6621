//! Giving up is always right, so comparing results cannot show that the fast path does its work.
//! These tests show how far it gets alone.

extern crate std;

use std::{format, vec};

use super::Run;
use super::block::BEHIND;
use crate::Place;
use crate::cube::{Cases, Walk};
use crate::engine::Rules;
use crate::line::{LINE, Line};
use crate::token::Token;
use crate::vm::{Messages, Parser, Sparse};

/// Asserts that `fast` takes all of many repeats of `text`, but for the last two blocks.
#[track_caller]
fn takes_the_bulk(text: &str, fast: impl FnOnce(&mut Run<'_>)) {
    let input = format!("{:BEHIND$}{}", "", text.repeat(20_000 / text.len()));
    let output = &mut vec![0; 20 * input.len()];
    let mut run =
        Run { input: input.as_bytes(), read: BEHIND, output, written: 0, place: Place::START };
    assert!(run.is_worthwhile());
    fast(&mut run);
    assert!(input.len() - run.read <= 128, "it stopped at {} of {text:?}", run.read - BEHIND);
}

fn after<R: Rules>(words: &str, mut rules: R) -> R {
    for word in words.split_whitespace() {
        let token = &mut Token { bytes: word.as_bytes(), place: Place::START };
        rules.take(token, &mut Line::new(&mut [0; LINE])).unwrap();
    }
    rules
}

#[test]
fn vm() {
    for (start, text) in [
        ("", "7\n18 1 999999 -1000 42 1 0\n"),
        ("", "8\r\n18\t+1\u{a0}00000000000000001 -00000001 42 00000001 0 -1073741823\r"),
        ("4000000", "18 0 0 0 42 999999 "),
        ("4000000", &format!("{:200}", "42 1")),
        ("4000000 0", "1.5 é\n"),
    ] {
        let memory = &mut Sparse::<2>::new();
        takes_the_bulk(text, |run| {
            after(start, Messages { parser: Parser::new(), memory }).take_many(run)
        });
    }
}

#[test]
fn plang() {
    for text in ["pa", "pap pZ\n", "pa\r\n", "pa\r", "Ppppp~ pã,\u{a0}pz\r\n"] {
        takes_the_bulk(text, |run| run.plang());
    }
}

#[test]
fn cube() {
    for (start, text) in [
        ("30000 N 99999", "27000000000000\n1\n"),
        ("9 C 99999", "1 9 1\n"),
        ("9 C 99999", "(1,00000002,3)"),
    ] {
        takes_the_bulk(text, |run| after(start, Cases::new(Walk::Zigzag)).take_many(run));
    }
}
