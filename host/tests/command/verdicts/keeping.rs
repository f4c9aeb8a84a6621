//! No option destroys a file of the user's.

use super::in_folder;

/// Asserts that `line` is refused, with the `file` named, and that nothing has changed.
#[track_caller]
fn is_refused(setup: &str, line: &str, file: &str) {
    let ran = in_folder(&format!(
        "mkdir work; cd work; {setup}; cp -a . ../before
        {line}; echo $?; diff -r --no-dereference . ../before"
    ));
    assert!(ran.status == 0 && ran.stdout == "2\n" && ran.stderr.contains(file), "{line}: {ran:?}");
}

#[test]
fn save_keeps_the_solution_the_input_and_the_report() {
    let setup = "echo 'touch ran' >a.sh; ln a.sh hard; ln -s a.sh soft; echo pa >in; : >r; : >a.c";
    for (arguments, file) in [
        ("--save a.sh -- sh a.sh", "a.sh"),
        ("--save hard -- sh ./a.sh", "hard"),
        ("--save soft -- sh -c 'sh a.sh'", "soft"),
        ("--save a.c a.c", "a.c"),
        ("--input in --save ./in -- sh a.sh", "in"),
        ("--input - --save in -- sh a.sh <in", "in"),
        ("--save r -- sh a.sh >r", "r"),
    ] {
        is_refused(setup, &format!("$DECIFRA stress plang {arguments}"), file);
    }
}

#[test]
fn a_set_is_written_only_if_no_file_would_change() {
    let set = "$DECIFRA gen plang --size 50 --set t";
    for (change, again, file) in [
        ("rm t/00-*; echo pa >t/03-runs-of-p.in", set, "03-runs-of-p.in"),
        ("echo x >own; ln -sf ../own t/01-random.out", set, "01-random.out"),
        ("ln -sf ../gone t/01-random.out", set, "01-random.out"),
        (":", &format!("{set} --seed 2"), "01-random.in"),
        (":", "$DECIFRA gen cube --size 50 --set t", ".in"),
    ] {
        is_refused(&format!("{set}; {change}"), again, file);
    }
    let ran = in_folder(&format!("{set}; cp -r t whole; rm t/01*; {set} && diff -r t whole"));
    assert_eq!((ran.status, &ran.stderr[..]), (0, ""));
}

#[test]
fn a_warning_of_other_tests_is_short() {
    let ran =
        in_folder("mkdir t; seq -f t/%g.in 5000 | xargs touch; $DECIFRA gen cube --size 9 --set t");
    assert!(ran.status == 0 && (1..300).contains(&ran.stderr.len()), "{ran:?}");
}

#[test]
fn marks_and_reports_keep_the_submissions_and_the_tests() {
    let setup = "mkdir t; echo pa >t/a.c.in; echo n >t/a.c.out; : >a.c";
    for (option, file) in
        [("--csv a.c", "a.c"), ("--csv t/a.c.out", "a.c.out"), ("--reports t", "a.c.in")]
    {
        is_refused(setup, &format!("$DECIFRA mark plang --set t {option} a.c"), file);
    }
}
