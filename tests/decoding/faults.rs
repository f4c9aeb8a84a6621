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
fn an_error_is_small_and_has_its_parts() {
    let error = fault(Format::Cube, "3 C 1 1 \x07z 1");
    assert_eq!((error.field(), error.found()), (Some(Field::Y), &b"\x07z"[..]));
    assert_eq!(error.to_string(), "1:9: coordinate Y must be a whole number, found \"\\x07z\"");
    assert_eq!(fault(Format::Plang, "x").field(), None);
    assert!(size_of_val(&error) <= 64);
}
