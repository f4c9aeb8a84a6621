//! `stress --set`: a row for each test of a folder, and a total.

use serde_json::{Value, json};

use super::{Folder, assert_rows};
use crate::{Ran, feed, output};

/// A folder whose `set` has the test `a.in`, and these other `files`.
fn with_set(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.put("set/a.in", "pBpv\n");
    for (name, text) in files {
        folder.put(&format!("set/{name}"), text);
    }
    folder
}

/// Runs a shell's `script` on the set.
fn try_set(folder: &Folder, options: &str, script: &str) -> Ran {
    feed(folder.command(&format!("stress plang --set set {options} -- sh -c")).arg(script), "")
}

fn names(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter_map(|row| Some(&row[..row.find(".in  ")?])).collect()
}

#[test]
fn a_failing_row_says_why_and_the_total_names_the_first() {
    let ran = try_set(&with_set(&[("b.in", "pBpk\n"), ("c.in", "pBpk\n")]), "", "echo Oi");
    let rows = [
        "a.in right … s … MiB",
        "b.in wrong answer … MiB the output first differs at line 1, column 2",
        "c.in wrong answer …",
        "note: …--input set/b.in…",
        "1 of 3 passed; first failure: b.in (wrong answer)",
    ];
    assert_rows(&ran, &rows);
    assert_eq!(ran.status, 1);

    let ran = try_set(&with_set(&[]), "", "echo debugging >&2; echo THE CAUSE >&2; exit 2");
    assert!(ran.rows()[0].ends_with("(exit status: 2): THE CAUSE"), "{ran:?}");
}

#[test]
fn a_set_has_the_notes_of_a_single_run() {
    for (options, script, note) in [
        ("", "$DECIFRA; echo", "note: on a.in and 1 more, the answer matched only because"),
        ("", "echo runtime error >&2; $DECIFRA", "wrote to standard error: runtime error\n"),
        ("", "true", "freopen"),
        ("", "wrong-at-first.sh", "column 1; this did not recur"),
        ("--time-limit 0.3", "slow-at-first.sh", "timed out once"),
    ] {
        let ran = try_set(&with_set(&[("b.in", "pBpv\n")]), options, script);
        assert!(ran.stdout.contains(note), "{ran:?}");
    }
}

#[test]
fn an_input_that_breaks_the_statement_is_named_and_still_run() {
    let note = "the input breaks the statement at 1:4: the statement does not allow \"ã\"";
    let folder = with_set(&[("b.in", &output("encode plang", "não"))]);
    let ran = try_set(&folder, "", "$DECIFRA");
    let row = &ran.rows()[1];
    assert!(ran.status == 0 && row.starts_with("b.in right") && row.contains(note), "{ran:?}");
    let ran = folder.shell("$DECIFRA stress plang --input set/b.in -- $DECIFRA");
    assert!(ran.status == 0 && ran.stdout.contains(note), "{ran:?}");
}

#[test]
fn subfolders_count_in_natural_order_and_hidden_files_do_not() {
    let folder = with_set(&[("._a.in", "junk"), (".git/b.in", "junk")]);
    for name in ["set/10.in", "set/2.in", "set/secret/g10/b.in", "set/secret/g2/b.in", "far/c.in"] {
        folder.put(name, "pa\n");
    }
    folder.link("set/near", "../far");
    folder.link("set/secret/up", "..");
    folder.link("set/.#a.in", "gone");
    let ran = try_set(&folder, "", "$DECIFRA");
    assert_eq!(names(&ran), ["2", "10", "a", "near/c", "secret/g2/b", "secret/g10/b"], "{ran:?}");
    assert!(ran.status == 0 && ran.stdout.ends_with("\n6 of 6 passed\n"), "{ran:?}");
}

#[test]
fn no_test_is_skipped_in_silence() {
    let files = [("B.IN", "po\n"), ("b.OUT", "b\n"), ("c.in.txt", "po\n"), ("c.out.txt", "b\n")];
    let ran = try_set(&with_set(&files), "", "echo Oi");
    assert!(ran.status == 1 && ran.stdout.contains("\n1 of 3 passed"), "{ran:?}");

    let folder = with_set(&[("b.out", "b\n"), ("c.in", "pBpv\n"), ("C.OUT", "Ox\n")]);
    folder.link("set/secret", "gone");
    folder.shell("mkfifo set/d.in");
    let ran = try_set(&folder, "", "$DECIFRA");
    assert!(ran.status == 2 && ran.stdout.ends_with("\n1 of 1 passed; 4 not run\n"), "{ran:?}");
    for why in [
        "b.out is an answer with no input",
        "C.OUT:1:2: this is not decifra's answer",
        "d.in is not a regular file",
        "secret is a broken link",
    ] {
        assert!(ran.stderr.contains(why), "{ran:?}");
    }
}

#[test]
fn a_solution_gets_clean_text_and_is_not_blamed_for_a_test_that_breaks_the_statement() {
    let folder = with_set(&[("a.in", "\u{feff}pBpv\r\npBpv")]);
    folder.put("clean", "pBpv\npBpv\n");
    let ran = try_set(&folder, "", "cmp clean && $DECIFRA clean");
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = try_set(&with_set(&[("b.in", "pBpv,\n")]), "", "echo Oi");
    assert!(ran.status == 2 && ran.stdout.contains("breaks the statement at 1:5"), "{ran:?}");
    assert!(!ran.stdout.contains("wrong answer"), "{ran:?}");
}

#[test]
fn a_test_of_words_gets_the_statements_spaces_and_lines() {
    for (format, text, clean) in [
        ("vm", " 3 \n\n42\t1\n0 \n0\n\n", "3\n42 1 0\n0\n"),
        ("cube", "3 C 2  1 2 3\t3 2 1", "3\nC\n2\n1 2 3\n3 2 1\n"),
    ] {
        let folder = with_set(&[("a.in", text)]);
        let ran = folder.run(&format!("stress {format} --set set -- cp /dev/stdin got"));
        assert!(ran.stdout.starts_with("a.in  wrong answer"), "{ran:?}");
        assert_eq!(folder.read("got"), clean);
    }
}

#[test]
fn a_set_of_cube_serves_either_walk_and_a_real_fault_leads() {
    let folder = Folder::new();
    folder.run("gen cube --size 50 --set set");
    let ran =
        folder.shell("$DECIFRA stress cube --walk parallel --set set -- $DECIFRA --walk parallel");
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = folder.run("stress cube --set set --json -- cube-parallel-and-wrong.sh");
    let total: Value = serde_json::from_str(ran.stdout.lines().last().unwrap()).unwrap();
    assert!(total["verdict"] == "wrong answer" && total["other_reading"] != 0, "{total}");
}

#[test]
fn a_hint_can_be_pasted() {
    let folder = Folder::new();
    folder.put("it's a set/$x.in", "pa\n");
    let ran = feed(folder.command("stress plang --set").args(["it's a set", "--", "true"]), "");
    let (_, hint) = ran.stdout.split_once("in full, use ").unwrap();
    let (hint, _) = hint.split_once(" in place of").unwrap();
    let ran = folder.shell(&format!("$DECIFRA stress plang {hint} -- $DECIFRA"));
    assert!(ran.stdout.starts_with("no fault found in 1 run"), "{ran:?}");
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let ran = try_set(&with_set(&[("b.in", "po\n"), ("c.in", "po\n")]), "--fail-fast", "echo Oi");
    assert_eq!((ran.status, names(&ran)), (1, vec!["a", "b"]));
    assert!(
        ran.stdout.ends_with("1 of 3 passed; first failure: b.in (wrong answer); 1 not tried\n")
    );
}

#[test]
fn json_has_a_line_for_each_test_and_one_for_the_total() {
    let folder = with_set(&[("b\".in", "po\n")]);
    folder.link("set/c.in", "gone");
    let ran = try_set(&folder, "--json", "echo Oi; echo");
    let lines = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    let [a, b, c, total] = &lines.collect::<Vec<Value>>()[..] else { panic!("{ran:?}") };
    assert!(a["name"] == "a.in" && a["verdict"] == "right" && a["why"].is_null(), "{a}");
    assert!(a["seconds"].is_f64() && a["mib"].as_f64() > Some(0.0));
    assert!(a["notes"][0].as_str().unwrap().contains("whitespace"));
    assert!(b["name"] == "b\".in" && b["why"] == "the output first differs at line 1, column 1");
    assert!(c["verdict"] == "not run" && c["seconds"].is_null(), "{c}");
    assert!(c["why"].as_str().unwrap().starts_with("cannot read set/c.in"));
    let expected = json!({"passed": 1, "other_reading": 0, "total": 2, "verdict": "wrong answer"});
    assert_eq!((ran.status, total), (2, &expected));
}

#[test]
fn bad_options_and_unreadable_folders_are_status_2() {
    let folder = Folder::new();
    folder.put("a.in", "pBpv\n");
    // A link to itself stands in for a forbidden subfolder, since root can read any.
    folder.link("secret", "secret");
    for (options, cause) in [
        ("--json", "--set <DIR>"),
        ("--fail-fast", "--set <DIR>"),
        ("--json --input a.in", "cannot be used with"),
        ("--fail-fast --runs 3", "cannot be used with"),
        ("--set gone", "cannot read gone"),
        ("--set a.in", "cannot read a.in"),
        ("--set .", "cannot read ./secret"),
    ] {
        let ran = folder.run(&format!("stress plang {options} -- true"));
        assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
}
