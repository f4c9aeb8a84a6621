//! `decifra stress` on every platform, with decifra itself as the solution.

use std::fs;

use crate::{DECIFRA, Ran, command, feed, run};

fn stress(arguments: &str, solution: &str, files: &[(&str, &str)]) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut stress = command(&format!("stress {arguments} --"));
    feed(stress.arg(DECIFRA).args(solution.split_whitespace()).current_dir(&folder), "")
}

#[test]
fn a_pass_says_what_it_took_and_what_it_left_out() {
    let ran = stress("cube --runs 4", "cube", &[]);
    let [first, time, memory, note] = ran.stdout.lines().collect::<Vec<_>>()[..] else {
        panic!("{ran:?}")
    };
    assert_eq!((ran.status, first), (0, "no fault found in 4 runs"));
    assert!(time.starts_with("most processor time: ") && time.contains(" s, on "));
    assert!(memory.starts_with("most memory: ") && memory.contains(" MiB, on "));
    assert_eq!(note, "note: only 1 of the 21 full-size inputs were tried; all need --runs 84");
}

#[test]
fn the_statements_examples_come_first() {
    let ran = stress("cube", "vm", &[]);
    assert!(ran.stdout.starts_with("Run 1 failed on: the statement's example 1\n"), "{ran:?}");
    let ran = stress("cube --shape corners-c", "vm", &[]);
    assert!(
        ran.stdout.starts_with("Run 1 failed on: decifra gen cube --shape corners-c "),
        "{ran:?}"
    );
}

#[test]
fn the_users_own_input_is_tried_and_shrunk() {
    let files = [("own.in", "9\r\nc\r\n3\r\n1 1 1\r\n(3,1,5)\r\n2 1 1\r\n"), ("bad.in", "9 C 1 0")];
    assert!(
        stress("cube --input own.in", "", &files).stdout.starts_with("no fault found in 1 run\n")
    );
    let ran = stress("cube --input own.in --save -", "--walk parallel", &files);
    assert_eq!((ran.status, ran.stdout.lines().nth(2)), (1, Some("1")), "{ran:?}");
    assert!(
        ran.stdout.lines().count() == 4 && ran.stderr.contains("breaks the statement"),
        "{ran:?}"
    );
    let ran = stress("cube --input bad.in", "", &files);
    assert!(ran.status == 2 && ran.stderr.starts_with("decifra: bad.in:1:7: "), "{ran:?}");
}

#[test]
fn a_place_to_save_is_checked_first() {
    let ran = stress("cube --save no/such/folder", "", &[]);
    assert!(
        ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains("cannot write"),
        "{ran:?}"
    );
}

#[test]
fn a_flood_is_stopped() {
    let ran = stress("plang", "gen vm --size 99999999999 --shape tiny-messages", &[]);
    assert!(ran.status == 1 && ran.stderr.contains("far too much"), "{}", ran.stderr);
}

#[test]
fn a_set_gets_a_line_for_each_input() {
    let mut files = vec![
        ("b.in", "3 N 1 4"),
        ("a.in", "3\nN\n1\n7\n"),
        ("a.out", "3x3x3\r\n7 corresponde a (3,2,1)\r\n"),
        ("b.ans", "3x3x3 4 corresponde a (1,3,1)"),
        ("notes.txt", "x"),
    ];
    assert_eq!(stress("cube --set .", "", &files).status, 0);
    let ran = stress("cube --set .", "--walk parallel", &files);
    let [a, b, _, _, total] = ran.stdout.lines().collect::<Vec<_>>()[..] else { panic!("{ran:?}") };
    assert!(a.starts_with("a.in  right ") && a.contains(" s ") && a.ends_with(" MiB"), "{a}");
    assert!(ran.status == 1 && b.starts_with("b.in  other walk "), "{b}");
    assert_eq!(
        total,
        "1 of 2 passed; no fault; first difference: b.in (other walk); 1 right by another reading"
    );

    files[2].1 = "3x3x3\n7 corresponde a (3,2,2)\n";
    let ran = stress("cube --set .", "", &files);
    assert!(ran.status == 2 && ran.stderr.contains("a.out:2:22: this is not"), "{ran:?}");
    assert!(ran.stdout.starts_with("a.in  not run "), "{ran:?}");
    assert!(ran.stdout.ends_with("\n1 of 1 passed; 1 not run\n"), "{ran:?}");
    assert_eq!(stress("cube --set .", "", &[]).status, 2);
}

#[test]
fn a_wrong_name_for_a_format_gets_the_list_of_problems() {
    for arguments in
        ["stress ciframg a.c", "mark ciframg class", "gen ciframg", "ciframg", "trace ciframg"]
    {
        let ran = run(arguments, "");
        assert!(ran.status == 2 && ran.stderr.contains("vm for CIFRAMG"), "{ran:?}");
    }
}
