//! Files as people save them.

use decifra_core::plang::Plang;
use decifra_core::{CleanBytes, Decoder, Place};
use decifra_tests::{Cuts, Format, SAMPLES, VM, check};

#[test]
fn each_way_of_saving_gives_the_clean_result() {
    for (format, _, input, output) in SAMPLES {
        let clean = str::from_utf8(input).unwrap();
        for saved in [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\r\0"),
            clean.replace('\n', "\r\n\u{feff}"),
            clean.replace(' ', "\u{a0}"),
            clean.trim_end().into(),
            format!("{}\x1aignored", clean.trim_end()),
        ] {
            let outcome = check(format, saved.as_bytes(), &Cuts { input: vec![1], room: vec![1] });
            assert_eq!((&outcome.output[..], &outcome.ending[..]), (output, "Done"));
        }
    }
}

#[test]
fn words_are_separated_by_all_that_scanf_skips() {
    let outcome = check(Format::Cube, b"3\x0cC\x0b1\t1\x0c2\x0b3", &Cuts::whole());
    assert_eq!(outcome.output, b"3x3x3\n(1,2,3) corresponde a 21\n");
}

#[test]
fn what_only_starts_like_a_bom_or_a_no_break_space_is_text() {
    for input in [
        &b"\xef"[..],
        b"\xef\xbb",
        b"\xef\xbb!",
        b"\xef!",
        b"\xef\xef\xbb\xbf",
        b"\xc2",
        b"\xc2\xc2!",
        b"!\xef\xbb\xbf",
    ] {
        let outcome = check(Format::Plang, input, &Cuts { input: vec![1], room: vec![1] });
        assert_eq!(outcome.output, [input, b"\n"].concat());
        assert!(
            CleanBytes::new(input.iter().copied()).map(|(_, byte)| byte).eq(input.iter().copied())
        );
    }
}

#[test]
fn clean_bytes_have_places_and_keep_ctrl_z() {
    let clean = CleanBytes::new("\u{feff}\u{a0}a\r\n\x1a\r".bytes());
    let found: Vec<_> = clean.map(|(Place { line, column }, byte)| (line, column, byte)).collect();
    assert_eq!(found[..4], [(1, 1, b' '), (1, 3, b'a'), (1, 4, b'\n'), (2, 1, 0x1a)]);
    assert_eq!(found[4..], [(2, 2, b'\n')]);
}

#[test]
fn places_are_exact_megabytes_into_a_line() {
    let vm = format!("4000000\r\n{}42 0 0{:99}", "42 1 ".repeat(400_000), "");
    assert_eq!(check(VM, vm.as_bytes(), &Cuts::whole()).place, (2, 2_000_004));
    let plang = format!("\n{}x{:99}", "pa".repeat(1_000_000), "");
    assert_eq!(check(Format::Plang, plang.as_bytes(), &Cuts::whole()).place, (2, 2_000_001));
}

#[test]
fn the_iterator_takes_no_more_than_it_needs() {
    let mut input = b"pn\npo".iter().copied();
    assert!(Plang::default().bytes(&mut input).take(2).eq([Ok(b'a'), Ok(b'\n')]));
    assert!(input.eq(*b"po"));
}
