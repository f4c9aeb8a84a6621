//! Detecting the format.

use decifra_core::{ErrorKind, Format, Told, cube::Walk};

#[test]
fn the_answer_comes_at_the_first_byte_that_settles_it() {
    for (input, format) in [
        ("p", "plang"),
        ("\u{feff} \r\n\u{a0}P", "plang"),
        ("0\n", "vm"),
        ("-00 ", "vm"),
        ("07 18 ", "vm"),
        ("7 p ", "vm"),
        ("7 NN ", "vm"),
        ("7\x1a", "vm"),
        ("3\r\nN\r", "cube"),
        ("+3 c ", "cube"),
    ] {
        let (_, shorter) = input.as_bytes().split_last().unwrap();
        assert_eq!(Format::tell(shorter, false), Ok(Told::NeedsInput), "{input:?}");
        let told = Format::tell(input.as_bytes(), false);
        assert!(
            matches!(told, Ok(Told::Format(told)) if told.to_string() == format),
            "{input:?}: {told:?}"
        );
    }
}

#[test]
fn the_end_of_the_input_ends_a_word() {
    assert_eq!(Format::tell(b"7", true), Ok(Told::Format(Format::Vm)));
    assert_eq!(Format::tell(b"3 C", true), Ok(Told::Format(Format::Cube)));
    assert_eq!(Format::tell(b" \n", true), Ok(Told::Blank));
    assert_eq!(Format::tell(b" \x1ap", false), Ok(Told::Blank));
}

#[test]
fn anything_else_is_a_fault() {
    let message = |input: &str| Format::tell(input.as_bytes(), true).unwrap_err().to_string();
    assert_eq!(message(" xp 1"), "1:2: cannot tell the format from \"xp\"");
    assert_eq!(
        message("\nEntrada:\n7"),
        "2:1: cannot tell the format from \"Entrada:\"; if this line is a title, such as \"Entrada:\", remove it"
    );
    assert_eq!(
        message(&format!("{:4096}p", "")),
        "1:4097: cannot tell the format from the first 4096 bytes"
    );
    assert_eq!(Format::tell(&[b' '; 4096], true).unwrap_err().kind(), ErrorKind::UnknownFormat);
    assert_eq!(
        Format::tell(format!("{:4095}p", "").as_bytes(), false),
        Ok(Told::Format(Format::Plang))
    );
}

#[test]
fn formats_and_walks_are_displayed_and_parsed_by_their_names() {
    for (format, name) in [(Format::Vm, "vm"), (Format::Plang, "plang"), (Format::Cube, "cube")] {
        assert_eq!(format.to_string(), name);
        assert_eq!(name.parse(), Ok(format));
    }
    for (walk, name) in [(Walk::Zigzag, "zigzag"), (Walk::Parallel, "parallel")] {
        assert_eq!(walk.to_string(), name);
        assert_eq!(name.parse(), Ok(walk));
    }
    assert!("zigzag".parse::<Format>().is_err());
    assert!("vm".parse::<Walk>().is_err());
}
