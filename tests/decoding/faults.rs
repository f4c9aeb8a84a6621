//! The wording of each fault.

use decifra_core::{Field, Status};
use decifra_tests::{Cuts, Format, SMALL_VM, VM, by_iterator, check, with_decoder};

fn fault(format: Format, input: &str) -> decifra_core::Error {
    check(format, input.as_bytes(), &Cuts::whole());
    match with_decoder(format, |decoder| by_iterator(decoder, input.as_bytes()).1) {
        Status::Failed(error) => error,
        status => panic!("{input:?} gave {status:?}"),
    }
}

/// Each input of `faults.txt`, with `|` for a line end, is followed by its message.
#[test]
fn messages() {
    let mut lines = include_str!("faults.txt").lines().filter(|line| !line.is_empty());
    while let Some((format, input)) = lines.next().map(|line| line.split_once(' ').unwrap()) {
        let format = match format {
            "vm" => VM,
            "sparse" => SMALL_VM,
            "auto" => Format::Auto,
            "plang" => Format::Plang,
            _ => Format::Cube,
        };
        assert_eq!(
            Some(&fault(format, &input.replace('|', "\n")).to_string()[..]),
            lines.next().map(str::trim),
            "{input}"
        );
    }
}

#[test]
fn characters_are_shown_or_named() {
    for (word, ending) in [
        (
            "\u{2212}5".as_bytes(),
            "\"\u{2212}5\"; \"\u{2212}\" is U+2212, so type it again in ASCII",
        ),
        ("\u{200b}1".as_bytes(), "\"<U+200B>1\"; U+200B is an invisible character, so delete it"),
        (
            "1\u{2009}2".as_bytes(),
            "\"1<U+2009>2\"; U+2009 is not a plain space, so type one in its place",
        ),
        (
            "1\u{202f}2".as_bytes(),
            "\"1<U+202F>2\"; U+202F is not a plain space, so type one in its place",
        ),
        (
            "1\u{2028}2".as_bytes(),
            "\"1<U+2028>2\"; U+2028 is not a plain space, so type one in its place",
        ),
        ("1\u{421}".as_bytes(), "\"1\u{421}\"; \"\u{421}\" is U+0421, so type it again in ASCII"),
        (
            "12345678901234567\u{200b}".as_bytes(),
            "\"1234567890...\"; U+200B is an invisible character, so delete it",
        ),
        (
            "123456789012\u{1d7d9}".as_bytes(),
            "\"1234567890...\"; \"\u{1d7d9}\" is U+1D7D9, so type it again in ASCII",
        ),
        ("três".as_bytes(), "\"três\"; is the count N of the message before wrong?"),
        (b"tr\xeas\xe9", "\"tr\\xeas\\xe9\"; is the count N of the message before wrong?"),
        (
            "1234567890123é".as_bytes(),
            "\"1234567890123...\"; is the count N of the message before wrong?",
        ),
    ] {
        let input = [b"1 0 ", word].concat();
        let status = with_decoder(VM, |decoder| by_iterator(decoder, &input).1);
        let Status::Failed(error) = status else { panic!("{status:?}") };
        assert_eq!(error.to_string().split_once(", found ").unwrap().1, ending);
    }
}

#[test]
fn an_error_is_small_and_has_its_parts() {
    let error = fault(Format::Cube, "3 C 1 1 \x07z 1");
    assert_eq!((error.field(), error.found()), (Some(Field::Y), &b"\x07z"[..]));
    assert!(error.to_string().contains("found \"\\x07z\"; U+0007 is an invisible character"));
    assert_eq!(fault(Format::Plang, "x").field(), None);
    assert!(size_of_val(&error) <= 64);
}

#[test]
fn debug_shows_only_what_the_methods_give() {
    let debug = |format, input| format!("{:?}", fault(format, input));
    assert_eq!(debug(VM, "5\n18 1 1 1001"), r#"2:8: OutOfRange, field Amount, found b"1001""#);
    assert_eq!(debug(Format::Plang, "x"), r#"1:1: LetterWithoutP, found b"x""#);
    assert_eq!(debug(Format::Cube, "\"é"), r#"1:1: NotANumber, field Side, found b"\"\xc3\xa9""#);
}
