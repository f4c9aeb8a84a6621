//! `decifra encode`.

use decifra_tests::SAMPLES;
use fastrand::Rng;

use crate::{fails, output};

#[test]
fn text_round_trips() {
    let rng = &mut Rng::with_seed(1);
    let mut text = |alphabet: &str| {
        let alphabet: Vec<_> = alphabet.chars().collect();
        (0..5000).map(|_| alphabet[rng.usize(..alphabet.len())]).chain(['\n']).collect::<String>()
    };
    let (capitals, anything) =
        (text("ABCDEFGHIJKLMNOPQRSTUVWXYZ \n"), text("acnpzACPZ 1,\tãº語\n"));
    assert_eq!(
        output("vm", output("encode vm", &capitals)),
        capitals.lines().map(|line| format!("MENSAGEM: [{line}]\n")).collect::<String>()
    );
    assert_eq!(output("validate", output("encode vm", &capitals)), "");
    assert_eq!(output("plang", output("encode plang", &anything)), anything);
}

#[test]
fn plang_is_written_as_in_the_statement() {
    let (_, _, encoded, text) = SAMPLES[2];
    assert_eq!(output("encode plang", text).as_bytes(), encoded);
    assert_eq!(output("encode plang", "\u{feff}a\r\nb\x1a\r\n"), "pn\npo\n");
}

#[test]
fn what_a_format_cannot_carry_is_a_fault() {
    fails(
        "encode vm",
        "\nOi",
        "1\n0\n",
        "2:2: vm carries only capital letters A to Z and spaces, found \"i\"",
    );
    fails("encode vm", "A".repeat(2_000_000), "", "1:1999998: this line does not fit");
    fails(
        "encode vm",
        "É",
        "",
        "1:1: vm carries only capital letters A to Z and spaces, found \"É\" (U+00C9)",
    );
    fails("encode plang", "a\x1ab", "pn", "1:2: no format can carry Ctrl-Z");
}
