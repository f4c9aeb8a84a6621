//! `decifra validate`.

use decifra_tests::SAMPLES;

use crate::{fails, output, run};

#[test]
fn what_follows_the_statement_passes_in_silence() {
    for (_, format, input, _) in SAMPLES {
        assert_eq!(output("validate", input) + &output(&format!("validate {format} -"), input), "");
    }
    assert_eq!(
        output("validate", "3\n0 1073741823 -1073741823\n0\n") + &output("validate", "pp pppn\n"),
        ""
    );
}

#[test]
fn the_first_violation_is_named() {
    let long_line = "pn".repeat(500_001);
    for (format, input, message) in [
        ("vm", "\u{feff}0\n", "1:1: the statement does not allow U+FEFF, a byte order mark"),
        ("vm", "1\r\n0\r\n0\r\n", "1:2: expected LF alone"),
        ("vm", "1\n\n0\n0\n", "2:1: found an empty line"),
        ("vm", "1 0\n0\n", "1:2: expected the end of the line"),
        ("vm", "2\n0  1\n0\n", "2:3: expected a word"),
        ("vm", "1\n0 \n0\n", "2:2: expected the end of the line"),
        ("vm", "2\n0\t1\n0\n", "2:2: the statement does not allow"),
        ("vm", "4\n42 1 0\n1\n0\n0\n", "2:7: expected 4 words on this line, found 3"),
        ("vm", "2\n0 x\n0\n", "2:3: expected a whole number"),
        ("vm", &format!("2\n0 {long_line}"), "2:3: expected a whole number"),
        ("vm", "2\n0 -1073741824\n0\n", "2:3: a word must be from -1073741823"),
        ("vm", "3\n42 0\r\n", "2:4: PRINT's cell P must be"),
        ("vm", "1\n0\n", "3:1: the input ends without the final 0"),
        ("vm", "1\n0\n0", "3:2: expected LF after the last line"),
        ("vm", "0\n\n", "2:1: expected the end of the input"),
        ("vm", "0\n\x1a", "2:1: expected the end of the input"),
        ("plang", "", "1:1: expected at least one line"),
        ("plang", "pn\n\n", "2:1: found an empty line"),
        ("plang", "pnp!\n", "1:4: the statement does not allow"),
        ("plang", "Pn\n", "1:1: the p before a letter must be in lower case"),
        ("plang", "pn  po\n", "1:4: found two spaces"),
        ("plang", "pnp p po\n", "1:6: found two spaces"),
        ("plang", "pnx\n", "1:3: expected a p"),
        ("plang", &long_line, "1:1000001: a line may have at most"),
        ("cube", "3\nn\n1\n1\n", "2:1: the mode must be a capital"),
        ("cube", "3\nN\n30001\n", "3:1: the statement allows at most 30000"),
        ("cube", "3\nC\n1\n1,1,1\n", "4:1: expected a whole number"),
        ("cube", "3\nC\n2\n1 1\n1 1 1 1\n", "4:4: expected 3 words"),
        ("cube", "3\nN\n1\n1\n1\n", "5:1: expected the end of the input"),
        ("cube", "3\nN\n2\n1\n", "5:1: the input ends before"),
        ("vm", "1\n\u{2212}0\n", "2:1: the statement does not allow \"\u{2212}\" (U+2212)"),
        ("vm", "1\0\n\0", "1:2: this looks like UTF-16"),
        ("", "", "1:1: the input is blank"),
    ] {
        fails(&format!("validate {format}"), input, "", message);
    }
}

#[test]
fn a_number_has_one_spelling_in_every_field() {
    for input in ["10\n18 0 2 -5 42 1 0 7 -7 0\n0\n", "9\nN\n1\n5\n", "9\nC\n1\n1 2 3\n"] {
        let words: Vec<_> = input.split_inclusive([' ', '\n']).collect();
        for (at, word) in words.iter().enumerate().filter(|(_, word)| !word.starts_with(['N', 'C']))
        {
            let digits = word.trim_start_matches('-');
            let signs = if digits.starts_with('0') {
                &["", "+", "-"][..]
            } else if word.starts_with('-') {
                &["-"][..]
            } else {
                &["", "+"]
            };
            let spellings = signs
                .iter()
                .flat_map(|sign| ["", "0", "00000000"].map(|zeros| [sign, zeros, digits].concat()));
            for spelt in spellings.filter(|spelt| spelt != word) {
                let ran = run(
                    "validate",
                    [&words[..at].concat(), &*spelt, &words[at + 1..].concat()].concat(),
                );
                assert!(ran.stderr.contains("no plus sign or leading zero"), "{spelt}: {ran:?}");
            }
        }
    }
}

#[test]
fn utf16_is_named() {
    for format in ["", "vm", "plang"] {
        fails(&format!("validate {format}"), b"\xff\xfe0\0\r\0\n\0", "", "1:1: this is UTF-16");
    }
}
