//! The core against the reference, on the samples and on seeded inputs.

use std::collections::BTreeSet;

use decifra_tests::damage::{COMMON_BYTES, damaged};
use decifra_tests::inputs::valid;
use decifra_tests::{
    Cuts, Format, Machine, SAMPLES, SMALL_VM, VM, by_iterator, check, with_decoder,
};
use fastrand::Rng;

/// Checks seeded inputs, and returns the endings that they reached.
fn endings(format: Format, seeds: u64, damage: bool) -> Vec<String> {
    let mut last = Vec::new();
    let outcomes = (0..seeds).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let size = rng.usize(..if seed % 16 == 0 { 3000 } else { 200 });
        let input = valid(format, rng, size);
        let input = if damage { damaged(input, rng) } else { input };
        let after = |earlier: &[u8]| {
            with_decoder(format, |decoder| {
                _ = decoder.decode(earlier, &mut vec![0; rng.clone().usize(..2000)]);
                by_iterator(decoder, &input)
            })
        };
        // `by_iterator` resets the decoder, which must then be as good as new.
        assert_eq!(after(&last), after(b""));
        last.clone_from(&input);
        check(format, &input, &Cuts::random(rng)).ending
    });
    outcomes.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn each_sample_is_the_same_split_at_every_byte() {
    for (format, _, input, output) in SAMPLES {
        for split in 1..=input.len() {
            let cuts = Cuts { input: vec![split, input.len()], room: vec![split] };
            assert_eq!(check(format, input, &cuts).output, output);
        }
    }
}

#[test]
fn valid_vm() {
    assert_eq!(endings(VM, 300, false), ["Done"]);
    assert_eq!(endings(SMALL_VM, 300, false), ["Done", "MemoryFull"]);
}

#[test]
fn valid_vm_beside_a_plain_array() {
    assert_eq!(endings(Format::Vm(Machine::Array), 4, false), ["Done"]);
}

#[test]
fn damaged_vm() {
    let all = [
        "CountTooLarge",
        "CountTooSmall",
        "CutShort",
        "Done",
        "NoHalt",
        "NotANumber",
        "OutOfRange",
        "TextAfterEnd",
        "TooLong",
        "UnknownOpcode",
    ];
    assert_eq!(endings(VM, 2500, true), all);
}

#[test]
fn damaged_input_of_any_format() {
    assert!(endings(Format::Auto, 1000, true).len() > 10);
}

#[test]
fn valid_plang() {
    assert_eq!(endings(Format::Plang, 500, false), ["Done"]);
}

#[test]
fn damaged_plang() {
    assert_eq!(endings(Format::Plang, 2500, true), ["Done", "LetterWithoutP", "PWithoutLetter"]);
}

#[test]
fn valid_cube() {
    assert_eq!(endings(Format::Cube, 150, false), ["Done"]);
    assert_eq!(endings(Format::ParallelCube, 150, false), ["Done"]);
}

#[test]
fn damaged_cube() {
    let all = [
        "CutShort",
        "Done",
        "NotANumber",
        "OutOfRange",
        "SplitCase",
        "TextAfterEnd",
        "TooLong",
        "UnknownMode",
    ];
    assert_eq!(endings(Format::Cube, 1000, true), all);
}

/// Cut to 32 or 64 bits, each of these would be the valid number that it replaces.
#[test]
fn no_field_wraps_round() {
    for (format, input) in [
        (VM, "7 18 1 2 3 42 1 0 7 18 1 2 -3 42 3 0 0"),
        (Format::Auto, "3 42 1 0 0"),
        (Format::Cube, "9 N 9 1 2 3 4 5 6 7 8 9"),
        (Format::Auto, "9 C 4 1 2 3 4 5 6 7 8 9 1 1 1"),
    ] {
        let words: Vec<_> = input.split(' ').collect();
        let numbers = words
            .iter()
            .enumerate()
            .filter_map(|(at, word)| Some((at, word.parse::<i128>().ok()?)));
        for (at, number) in numbers {
            for shift in [1 << 32, -1 << 32, 1 << 64, -1 << 64] {
                let mut words = words.clone();
                let wrapped = (number + shift).to_string();
                words[at] = &wrapped;
                // The spaces on both sides let the vector path reach the word.
                let input = format!("{:20}{}{:200}", "", words.join(" "), "");
                let ending = check(format, input.as_bytes(), &Cuts::whole()).ending;
                assert!(["OutOfRange", "UnknownOpcode"].contains(&&ending[..]), "{input}");
            }
        }
    }
}

#[test]
fn a_long_run_of_each_common_byte_at_every_place() {
    for (format, input) in [
        (VM, "9 18 1 2 -3 42 1 0 -7 x 0"),
        (Format::Auto, "2 0 7 0"),
        (Format::Cube, "9 C 1 1,2,3"),
        (Format::Plang, "pa pp"),
    ] {
        for (at, &byte) in
            (0..=input.len()).flat_map(|at| COMMON_BYTES.iter().map(move |it| (at, it)))
        {
            let (before, after) = input.as_bytes().split_at(at);
            check(format, &[before, &[byte; 101], after].concat(), &Cuts::whole());
        }
    }
}

#[test]
fn a_batch_may_end_inside_a_no_break_space() {
    for shift in 0..6 {
        let input = format!("{:shift$}4001 {}0 0", "", "42\u{a0}17\u{a0}".repeat(2000));
        for size in [usize::MAX, 150] {
            let cuts = Cuts { input: vec![size], room: vec![4096] };
            assert_eq!(check(VM, input.as_bytes(), &cuts).ending, "Done");
        }
    }
}

/// Each awkward piece at every offset in a vector block, with enough around it for the fast path.
#[test]
fn awkward_pieces_at_every_alignment() {
    let slide = |format, head: &str, filler: &str, pieces: &[&str], tail: &str| {
        for (piece, shift) in
            pieces.iter().flat_map(|piece| (0..66).map(move |shift| (piece, shift)))
        {
            let input = format!("{head}{}{piece}{}", filler.repeat(40 + shift), tail.repeat(60));
            check(format, input.as_bytes(), &Cuts { input: vec![150], room: vec![64 + shift] });
        }
    };
    let words = [
        "7",
        "-7",
        "+7",
        "-",
        "- 7",
        "7-",
        "7-7",
        "--7",
        "-0",
        "0000007",
        "00000007",
        "-00000007",
        "-000000000000000007",
        "100000000000000007",
        "10000007",
        "1000",
        "1001",
        "-1001",
        "-000000000000007",
        "0000000000000007",
        "7\r\n",
        "7\r",
        "7\u{a0}",
        "\u{a0}7",
        "7\u{e0}",
        "7\x1a",
        "7,",
        "7/",
        "7:",
        "7\0",
        "7\r\0",
        "\r\0",
        "7\x0b",
        "\x0c7",
        "\n\u{feff}7",
        "\n\u{feff} 7",
        "\r\u{feff}00000007",
        "\n\u{feff}00000000000007",
        " \u{feff}7",
    ];
    slide(VM, "99\n42 1 42 1 42 1 42 1 18 1 1", " ", &words, " 42 1");
    slide(VM, "9\n0 1 22 333 4444 55555 666666", " ", &words, " 1 0");
    slide(Format::Cube, "1000 C 20 1 1 1 1 1 1 1 1 1", " ", &words, " 1");
    slide(Format::Cube, "10 N 20 1 1 1 1 1 1 1 1 1 1", " ", &words, " 1");
    let letters = [
        "pp",
        "pppp",
        "PP",
        "p\n",
        "p\r\n",
        "\r\n",
        "\r",
        "\r\r\n",
        "x",
        "p\u{a0}",
        "\u{a0}",
        "º",
        "à",
        "\r\0",
        "p\r\0",
        "\n\u{feff}",
        "\r\u{feff}",
        "\u{feff}",
        "\x1a",
        "p\x1a",
    ];
    slide(Format::Plang, "", " ", &letters, "pa");
    slide(Format::Plang, "", "pa", &letters, "pa");
}
