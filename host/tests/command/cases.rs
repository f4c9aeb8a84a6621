//! Small inputs with known answers.

use std::fs;

use decifra_tests::SAMPLES;

use crate::{command, fails, feed, output, run};

const VM: &str = "7\n18 1 1 1 42 1 0\n1\n0\n0\n";
const OPEN: &str = "MENSAGEM: [";

fn said(texts: &[&str]) -> String {
    texts.iter().map(|text| format!("MENSAGEM: [{text}]\n")).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_statements_examples_however_they_are_saved() {
    for (_, format, input, expected) in SAMPLES {
        let clean = str::from_utf8(input).unwrap();
        let with_bom = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        for saved in [
            clean.into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', "\r\0").into(),
            clean.replace('\n', "\n\u{feff}").into(),
            clean.replace(' ', "\u{a0}").into(),
            clean.trim_end().into(),
            format!("{clean}\x1a").into(),
            utf16(&with_bom, u16::to_le_bytes),
            utf16(&with_bom, u16::to_be_bytes),
            with_bom.into(),
        ] {
            assert_eq!(output(format, &saved).as_bytes(), expected);
            assert_eq!(output("", &saved).as_bytes(), expected);
        }
    }
}

#[test]
fn vm() {
    for (input, texts) in [
        ("3\n42 5 0\n0\n", &["A"][..]),
        ("9\n18 0 999998 3 42 999999 42 1 0\n0\n", &[" A"]),
        (&format!("2\n0 18\n{VM}"), &["", "B", ""]),
        ("5\n18 7 9 3 0\n3\n42 7 0\n0\n", &["", "A"]),
        ("07\n18 +1 001 1 42 1 -0\n0\n", &["B"]),
        (&VM.replace('\n', "\r\r\n"), &["B", ""]),
        ("3\n0 12x 1.5\n0\n", &[""]),
    ] {
        assert_eq!(output("vm", input), said(texts));
    }
    fails("vm", "5\n42 1 7 1 0\n0\n", "MENSAGEM: [A", "2:6: ");
    fails("vm", "3\n42 0 0\n0\n", OPEN, "2:4: ");
    fails("vm", "5\n18 5 4 1 0\n0\n", OPEN, "2:6: ");
    fails(
        "vm",
        "5\n18 1 1 1001 0\n0\n",
        OPEN,
        "2:8: ADD's amount must be from -1000 to 1000, found 1001\n",
    );
    fails("vm", "4000001\n0\n", "", "1:1: ");
    fails("vm", "7\n18 1", OPEN, "2:5: ");
    fails("vm", format!("Entrada:\n{VM}"), "", "1:1: ");
}

#[test]
fn plang() {
    assert_eq!(output("plang", "pHpz pqpvpn\n"), "Um dia\n");
    assert_eq!(output("plang", "pn\n\npo\n"), "a\n\nb\n");
    assert_eq!(output("plang", "pn\r\rpo\r"), "a\n\nb\n");
    assert_eq!(output("plang", "Papãpb, pép!\n"), "não, é!\n");
    fails("plang", "pn\npnx\n", "a\na", "2:3: ");
    fails("plang", "pnp\n", "a", "1:3: ");
}

#[test]
fn cube() {
    assert_eq!(output("cube", "3 N 5 1 2 3 9 10").as_bytes(), SAMPLES[3].3);
    assert_eq!(
        output("cube", "3 c 2 (1,2,3) 3,2,1 )"),
        "3x3x3\n(1,2,3) corresponde a 21\n(3,2,1) corresponde a 7\n"
    );
    assert_eq!(output("cube", "3 N 1 4"), "3x3x3\n4 corresponde a (1,3,1)\n");
    for arguments in ["cube --walk parallel", "--walk parallel cube", "--walk parallel"] {
        assert_eq!(output(arguments, "3 N 1 4"), "3x3x3\n4 corresponde a (3,1,1)\n");
    }
    assert_eq!(
        output("cube", "30000 N 1 27000000000000"),
        "30000x30000x30000\n27000000000000 corresponde a (1,1,30000)\n"
    );
    fails("cube", "3\nN\n1\n28\n", "3x3x3\n", "4:1: ");
    fails("cube", "1\nN\n2\n1\n", "1x1x1\n1 corresponde a (1,1,1)\n", "5:1: ");
}

#[test]
fn success_means_all_of_the_input() {
    let one_case = "1x1x1\n1 corresponde a (1,1,1)\n";
    fails("", "1 0\n", &said(&[""]), "2:1: the input ends without the final 0");
    fails("", VM.repeat(2), &said(&["B", ""]), "6:1: expected nothing after the final 0");
    fails("", "1 N 1 1 1", one_case, "1:9: expected nothing after the last case");
    fails("", "5\n42 1 0\n1\n0\n0\n", &said(&["A"]), "4:1: this line and the one before start");
    fails("", "3\n42 1 0 3 42 2 0\n0\n", &said(&["A"]), "2:8: the count N of 3 has a line");
    fails("", "3\nC\n2\n1 1\n2 2 2 3\n", "3x3x3\n", "5:1: case 1 of 2 has two numbers");
    fails("", "pn\x1a po", "a\n", "1:5: expected nothing after Ctrl-Z");
    for arguments in ["", "vm", "trace"] {
        let far = format!("0\n\x1a\r\n{}x", " ".repeat(300_000));
        fails(arguments, far, "", "3:300001: expected nothing after Ctrl-Z");
    }
    for arguments in ["", "trace"] {
        fails(arguments, " \x1apn", "", "1:3: expected nothing after Ctrl-Z");
    }
    assert_eq!(output("", "0\r\n \u{a0}\t\x0b\x0c\x1a\n"), "");
}

#[test]
fn detecting_the_format() {
    assert_eq!(output("", " \n"), "");
    assert!(
        run("", "Entrada:\n")
            .stderr
            .ends_with("remove it (or name the format: vm, plang or cube)\n")
    );
    assert!(run("", "3 42 0 0").stderr.ends_with("found 0 (read as vm, from its first words)\n"));
    assert!(run("vm", "3 42 0 0").stderr.ends_with("found 0\n"));
}

#[test]
fn utf16_without_a_bom_is_named() {
    for (_, format, input, _) in SAMPLES {
        for (arguments, bytes) in [format, ""]
            .into_iter()
            .flat_map(|it| [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| (it, bytes)))
        {
            let ran = run(arguments, utf16(str::from_utf8(input).unwrap(), bytes));
            assert!(
                ran.status == 1 && ran.stderr.contains("UTF-16 without a byte order mark"),
                "{ran:?}"
            );
        }
    }
}

#[test]
fn a_lone_bom_is_empty_and_a_lone_nul_is_not_utf16() {
    assert_eq!(output("plang", b"\xff\xfe") + &output("plang", b"\xfe\xff"), "");
    for input in ["\x003 N 1 7\n", "3\0 N 1 7\n"] {
        assert!(run("cube", input).stderr.contains("U+0000 is an invisible character"));
    }
}

#[test]
fn files_are_decoded_in_turn_until_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    let late_junk = format!("0\n{}x", " ".repeat(300_000));
    for (name, text) in [("a.in", VM), ("late.in", &late_junk), ("bad.in", "pnx")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let ran = feed(command("a.in - bad.in a.in").current_dir(&folder), "pBpv");
    assert_eq!((ran.status, ran.stdout), (1, said(&["B", ""]) + "Oi\na"));
    assert!(ran.stderr.starts_with("decifra: bad.in:1:3: "), "{}", ran.stderr);
    let late = feed(command("late.in").current_dir(&folder), "");
    assert!(late.status == 1 && late.stderr.starts_with("decifra: late.in:2:300001: "), "{late:?}");

    for wrong_call in
        ["vm missing.in", "vm .", "--walk spiral", "vm --walk spiral", "a.in --walk parallel cube"]
    {
        let ran = feed(command(wrong_call).current_dir(&folder), "");
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && !ran.stderr.is_empty(),
            "{wrong_call}: {ran:?}"
        );
    }
}

#[test]
fn encode_takes_any_number_of_ctrl_zs_at_the_end() {
    assert_eq!(output("encode plang", "a\n\x1a\x1a\r\n\x1a"), "pn\n");
}

#[test]
fn validate_reports_every_bad_file() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a", "pa"), ("b", "pa\n"), ("c", "px!\n")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (files, status, faults) in [("a b c", 1, 2), ("a missing c", 2, 3)] {
        let ran = feed(command(&format!("validate {files}")).current_dir(&folder), "");
        assert_eq!((ran.status, ran.stderr.lines().count()), (status, faults));
    }
}

#[test]
fn the_examples_in_the_help_are_true() {
    let help = output("--help", "") + &output("cube --help", "");
    let examples: Vec<_> = help
        .lines()
        .filter_map(|line| line.strip_prefix("  echo ")?.split_once(" | decifra "))
        .collect();
    assert_eq!(examples.len(), 4);
    for (input, rest) in examples {
        let (format, expected) = rest.split_once(' ').unwrap();
        assert_eq!(
            output(format, input.trim_matches('\'')).trim_end(),
            expected.trim().replace(", then ", "\n")
        );
    }
    assert!(output("completions bash", "").contains("--time-limit"));
}
