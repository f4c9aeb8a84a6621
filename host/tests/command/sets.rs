//! The test sets of `gen --set` reach every limit of the statements, on any seed.

use std::collections::BTreeSet;
use std::fs;

use decifra_tests::SAMPLES;

use crate::generate::{shapes, size_of};
use crate::{command, feed, output};

/// Asserts that `check` holds for the inputs and answers of several seeds' sets.
fn for_each_set(format: &str, check: impl Fn(&[(String, String)])) {
    for seed in [1, 2, u64::MAX] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("gen {format} --seed {seed} --set .");
        assert_eq!(feed(command(&arguments).current_dir(&folder), "").status, 0);
        let (mut names, mut tests) = (String::new(), Vec::new());
        for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.extension().unwrap() == "in" {
                let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
                names += path.to_str().unwrap();
                tests.push((read("in"), read("out")));
            }
        }
        assert!(shapes(format).iter().all(|shape| names.contains(&format!("-{shape}.in"))));
        for (_, _, input, answer) in SAMPLES.iter().filter(|sample| sample.1 == format) {
            assert!(
                tests.iter().any(|test| (test.0.as_bytes(), test.1.as_bytes()) == (input, answer))
            );
        }
        for (input, answer) in tests.iter().filter(|test| seed == 1 || test.0.len() < 1000) {
            assert!(output("validate", input).is_empty() && output("", input) == *answer);
        }
        check(&tests);
    }
}

#[test]
fn vm() {
    for_each_set("vm", |tests| {
        // Each message's words, its answer, and the answer of the message after it.
        let mut messages = Vec::new();
        for (input, answer) in tests {
            let answers: Vec<_> = answer.lines().map(|line| &line[11..line.len() - 1]).collect();
            assert!(answers.len() <= 500);
            for (index, words) in input.lines().skip(1).step_by(2).enumerate() {
                messages.push((words, answers[index], answers.get(index + 1).copied()));
            }
        }
        let has = |check: &dyn Fn(&str, &str, Option<&str>) -> bool| {
            messages.iter().any(|&(words, answer, next)| check(words, answer, next))
        };
        let is_cleared =
            |next: Option<&str>| next.is_some_and(|it| it.bytes().all(|it| it == b'A'));
        assert!(has(&|words, _, next| words == "0" && next.is_some()), "the shortest message");
        assert!(has(&|words, _, next| words.len() == 47_999_989 && next.is_some()), "the longest");
        assert!(
            has(&|_, answer, next| answer.len() == 1_999_999 && next.is_some()),
            "most letters"
        );
        assert!(has(&|words, _, next| words == "0 1073741823 -1073741823" && next.is_some()));
        for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ ".chars() {
            assert!(has(&|words, answer, _| words.len() < 50 && answer.starts_with(letter)));
        }
        for (add, letter) in [
            ("18 0 0 999 ", ' '),
            ("18 0 999998 999 ", ' '),
            ("18 1 999999 999 ", 'L'),
            ("18 999999 999999 999 ", 'L'),
        ] {
            assert!(
                has(&|words, answer, next| words.starts_with(add)
                    && answer.contains(letter)
                    && is_cleared(next)),
                "{add}"
            );
        }
        for (amount, letters) in [(" 1000 42 ", "M "), (" -1000 42 ", " M")] {
            assert!(
                has(&|words, answer, _| answer == letters && words.contains(amount)),
                "{amount}"
            );
        }
        // 999,998,999 is 25 more than a multiple of 26.
        assert!(has(&|words, answer, next| {
            answer == "Z" && words.matches(" 1000 18 ").count() == 999_998 && is_cleared(next)
        }));
        assert!(has(&|words, answer, next| {
            answer == "HA " && words.contains("18 999997 999999 -1000 ") && is_cleared(next)
        }));
    });
}

#[test]
fn plang() {
    for_each_set("plang", |tests| {
        let lines: BTreeSet<_> = tests.iter().flat_map(|test| test.1.lines()).collect();
        for letter in ('a'..='z').chain('A'..='Z') {
            assert!(
                lines.contains(&*format!("{letter}")) && lines.contains(&*format!(" {letter} "))
            );
        }
        let lengths = |input: &str| input.lines().map(str::len).collect::<Vec<_>>();
        assert!(tests.iter().any(|test| lengths(&test.0).ends_with(&[2, 1_000_000, 999_998, 2])));
        assert!(tests.iter().any(|test| lengths(&test.0) == [1_000_000]));
    });
}

#[test]
fn cube() {
    for_each_set("cube", |tests| {
        for (mode, side) in ["N", "C"]
            .into_iter()
            .flat_map(|mode| [1, 2, 3, 29_999, 30_000_u64].map(|side| (mode, side)))
        {
            let cases = side.pow(3).min(side.max(27));
            let start = format!("{side}\n{mode}\n{cases}\n");
            let answers = tests.iter().filter(|test| test.0.starts_with(&start));
            let words: BTreeSet<_> = answers.flat_map(|test| test.1.split_whitespace()).collect();
            let corners =
                (0..8).map(|bits| [1, 2, 4].map(|bit| if bits & bit == 0 { 1 } else { side }));
            let corners = corners.map(|[x, y, z]| format!("({x},{y},{z})"));
            for word in corners.chain([1, side.pow(2), side.pow(3)].map(|it| it.to_string())) {
                assert!(words.contains(&*word), "{word} in mode {mode} at side {side}");
            }
        }
    });
}

#[test]
fn a_light_set_has_no_input_above_its_size() {
    for (format, size) in [("vm", 9), ("vm", 500), ("plang", 7), ("plang", 501), ("cube", 4)] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("gen {format} --set . --size {size}");
        let ran = feed(command(&arguments).current_dir(&folder), "");
        assert_eq!((ran.status, &ran.stderr[..]), (0, ""));
        let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let inputs = paths.filter(|path| path.extension().unwrap() == "in");
        let sizes: Vec<_> =
            inputs.map(|path| size_of(format, &fs::read_to_string(path).unwrap())).collect();
        assert!(sizes.len() > 2 * shapes(format).len() - 1);
        assert!((size - 1..=size).contains(sizes.iter().max().unwrap()), "{format}: {sizes:?}");
    }
}

#[test]
fn an_example_is_in_each_set_that_it_fits() {
    for (_, format, input, _) in SAMPLES {
        let size = size_of(format, str::from_utf8(input).unwrap());
        for most in [size - 1, size] {
            let folder = tempfile::tempdir().unwrap();
            let mut write = command(&format!("gen {format} --set . --size {most}"));
            let ran = feed(write.current_dir(&folder), "");
            assert_eq!(ran.status, 0, "{ran:?}");
            let mut files =
                fs::read_dir(&folder).unwrap().map(|it| fs::read(it.unwrap().path()).unwrap());
            assert_eq!(files.any(|text| text == input), most == size, "{format}, {most}");
        }
    }
}

#[test]
fn tests_that_were_in_the_folder_are_named_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.in");
    fs::write(&old, "pa\n").unwrap();
    let ran = feed(command("gen cube --set .").current_dir(&folder), "");
    assert!(ran.stderr.starts_with("decifra: warning: ") && ran.stderr.ends_with(": old.in\n"));
    assert!(ran.status == 0 && old.exists());
}
