//! `stress --set`, as a coach uses it to mark a class.

use serde_json::{Value, json};

use super::in_folder;
use crate::Ran;

/// Marks a shell script on a set of `a.in`, and of whatever `setup` adds.
fn mark(setup: &str, options: &str, script: &str) -> Ran {
    in_folder(&format!(
        "mkdir set; cd set; echo pBpv >a.in; {setup}
        cd ..; $DECIFRA stress plang --set set {options} -- sh -c '{script}'"
    ))
}

fn names(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter_map(|row| Some(&row[..row.find(".in  ")?])).collect()
}

#[test]
fn a_failing_row_says_why_and_the_total_names_the_first() {
    let ran = mark("echo pBpk >b.in; cp b.in c.in", "", "echo Oi");
    let [_, b, _, hint, total] = ran.stdout.lines().collect::<Vec<_>>()[..] else {
        panic!("{ran:?}")
    };
    assert!(b.starts_with("b.in  wrong answer ") && b.ends_with(" MiB  from line 1, column 2"));
    assert!(hint.contains("--input set/b.in"), "{hint}");
    assert_eq!((ran.status, total), (1, "1 of 3 passed; first failure: b.in (wrong answer)"));

    let ran = mark("", "", "echo debugging >&2; if");
    let row = ran.stdout.lines().next().unwrap().to_lowercase();
    assert!(row.contains("(exit status: 2): ") && row.contains("syntax error"), "{ran:?}");
}

#[test]
fn a_set_has_the_notes_of_a_single_run() {
    for (options, script, note) in [
        ("", "$DECIFRA; echo", "note: on a.in and 1 more, the answer matched only because"),
        ("", "echo runtime error >&2; $DECIFRA", "wrote to standard error: runtime error\n"),
        ("", "true", "freopen"),
        ("", "mkdir warm 2>&- && echo junk; $DECIFRA", "column 1; this did not recur"),
        ("--time-limit 0.3", "mkdir warm 2>&- && sleep 9; $DECIFRA", "timed out once"),
    ] {
        let ran = mark("cp a.in b.in", options, script);
        assert!(ran.stdout.contains(note), "{ran:?}");
    }
}

#[test]
fn an_input_that_breaks_the_statement_is_named_and_still_run() {
    let breach = "the input breaks the statement at 1:4: the statement does not allow \"ã\"";
    let encode = "echo não | $DECIFRA encode plang >b.in";
    let ran = mark(encode, "", "$DECIFRA");
    let row = ran.stdout.lines().nth(1).unwrap();
    assert!(ran.status == 0 && row.starts_with("b.in  right") && row.contains(breach), "{ran:?}");
    let ran = in_folder(&format!("{encode}; $DECIFRA stress plang --input b.in -- $DECIFRA"));
    assert!(ran.status == 0 && ran.stdout.contains(breach), "{ran:?}");
}

#[test]
fn subfolders_count_in_natural_order_and_hidden_files_do_not() {
    let setup = "mkdir -p secret/g10 secret/g2 .git ../far; ln -s ../far near; ln -s .. secret/up
        ln -s gone .#a.in; echo junk | tee ._a.in >.git/b.in
        for name in 10 2 secret/g10/b secret/g2/b near/c; do cp a.in $name.in; done";
    let ran = mark(setup, "", "$DECIFRA");
    assert_eq!(names(&ran), ["2", "10", "a", "near/c", "secret/g2/b", "secret/g10/b"], "{ran:?}");
    assert!(ran.status == 0 && ran.stdout.ends_with("\n6 of 6 passed\n"), "{ran:?}");
}

#[test]
fn no_test_is_skipped_in_silence() {
    let ran = mark("echo po | tee B.IN >c.in.txt; echo b | tee b.OUT >c.out.txt", "", "echo Oi");
    assert!(ran.status == 1 && ran.stdout.contains("\n1 of 3 passed"), "{ran:?}");
    for (setup, why) in [
        ("echo b >b.out", "b.out is an answer with no input"),
        ("ln -s gone secret", "secret is a broken link"),
        ("mkfifo b.in", "b.in"),
        ("echo Ox >A.OUT", "A.OUT:1:2: this is not decifra's answer"),
    ] {
        let ran = mark(setup, "", "$DECIFRA");
        assert!(ran.status == 2 && ran.stdout.contains("not run"), "{ran:?}");
        assert!(ran.stderr.contains(why), "{ran:?}");
    }
}

#[test]
fn a_solution_gets_clean_text_and_is_not_blamed_for_a_breach() {
    let ran = mark(
        r"printf '\357\273\277pBpv\r\npBpv' >a.in; printf 'pBpv\npBpv\n' >../clean",
        "",
        "cmp clean && $DECIFRA clean",
    );
    assert_eq!(ran.status, 0, "{ran:?}");
    let ran = mark("echo pBpv, >b.in", "", "echo Oi");
    assert!(ran.status == 2 && ran.stderr.contains("breaks the statement at 1:5"), "{ran:?}");
    assert!(!ran.stdout.contains("wrong answer"), "{ran:?}");
}

#[test]
fn a_test_of_words_gets_the_statements_spaces_and_lines() {
    for (format, text, clean) in [
        ("vm", r" 3 \n\n42\t1\n0 \n0\n\n", r"3\n42 1 0\n0\n"),
        ("cube", r"3 C 2  1 2 3\t3 2 1", r"3\nC\n2\n1 2 3\n3 2 1\n"),
    ] {
        let ran = in_folder(&format!(
            "printf '{text}' >a.in; $DECIFRA stress {format} --set . -- cp /dev/stdin got
            printf '{clean}' | cmp - got"
        ));
        assert!(ran.status == 0 && ran.stdout.starts_with("a.in  wrong answer"), "{ran:?}");
    }
}

#[test]
fn a_set_of_cube_serves_either_walk_and_a_real_fault_leads() {
    let ran = in_folder(
        "$DECIFRA gen cube --size 50 --set t
        $DECIFRA stress cube --walk parallel --set t -- $DECIFRA --walk parallel >&2 || exit
        $DECIFRA stress cube --set t --json -- \
            sh -c '$DECIFRA --walk parallel | sed -E s/[0-9]{14}/0/' | tail -1",
    );
    let total: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(total["verdict"] == "wrong answer" && total["other_reading"] != 0, "{total}");
}

#[test]
fn a_count_of_messages_that_wraps_at_256_is_caught() {
    let ran = in_folder("$DECIFRA stress vm --shape stale-cells --runs 1 -- $SOLUTION vm stamps");
    assert!(ran.verdict().starts_with("wrong answer"), "{ran:?}");
}

#[test]
fn a_hint_can_be_pasted() {
    let ran = in_folder(
        r#"mkdir "it's a set"; echo pa >"it's a set/\$x.in"
        hint=$($DECIFRA stress plang --set "it's a set" -- true | sed -n 's/.*use \(.*\) in place.*/\1/p')
        eval "$DECIFRA stress plang $hint -- $DECIFRA""#,
    );
    assert!(ran.stdout.starts_with("no fault found in 1 run"), "{ran:?}");
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let ran = mark("echo po >b.in; cp b.in c.in", "--fail-fast", "echo Oi");
    assert_eq!((ran.status, names(&ran)), (1, vec!["a", "b"]));
    assert!(
        ran.stdout.ends_with("1 of 3 passed; first failure: b.in (wrong answer); 1 not tried\n")
    );
}

#[test]
fn json_has_a_line_for_each_test_and_one_for_the_total() {
    let ran = mark("echo po >'b\".in'; ln -s gone c.in", "--json", "echo Oi; echo");
    let lines = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap());
    let [a, b, c, total] = &lines.collect::<Vec<Value>>()[..] else { panic!("{ran:?}") };
    assert_eq!(
        (&a["name"], &a["verdict"], &a["why"]),
        (&json!("a.in"), &json!("right"), &json!(null))
    );
    assert!(a["seconds"].is_f64() && a["mib"].as_f64() > Some(0.0));
    assert!(a["notes"][0].as_str().unwrap().contains("whitespace"));
    assert_eq!((&b["name"], &b["why"]), (&json!("b\".in"), &json!("from line 1, column 1")));
    assert_eq!((&c["verdict"], &c["seconds"]), (&json!("not run"), &json!(null)));
    assert!(c["why"].as_str().unwrap().starts_with("cannot read set/c.in"));
    assert_eq!(
        *total,
        json!({"passed": 1, "other_reading": 0, "total": 3, "verdict": "wrong answer"})
    );
    assert_eq!(ran.status, 2);
}

#[test]
fn bad_options_and_unreadable_folders_are_status_2() {
    for (options, cause) in [
        ("--json", "--set <DIR>"),
        ("--fail-fast", "--set <DIR>"),
        ("--json --input a.in", "cannot be used with"),
        ("--fail-fast --runs 3", "cannot be used with"),
        ("--set gone", "cannot read gone"),
        ("--set a.in", "cannot read a.in"),
        // A link to itself stands in for a forbidden subfolder, since root can read any.
        ("--set .", "cannot read ./secret"),
    ] {
        let setup = "echo pBpv >a.in; ln -s secret secret";
        let ran = in_folder(&format!("{setup}; $DECIFRA stress plang {options} -- $DECIFRA"));
        assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
}
