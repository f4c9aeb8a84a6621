//! No option destroys a file of the user's.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use super::{Folder, in_folder, wait_for};
use crate::DECIFRA;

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
    let setup = "echo 'touch ran' >a.sh; ln a.sh hard; ln -s a.sh soft; echo pa >in; : >r
        touch a.c b.py c.h; ln -s b.py link";
    for (arguments, file) in [
        ("--save a.sh -- sh a.sh", "a.sh"),
        ("--save hard -- sh ./a.sh", "hard"),
        ("--save soft -- sh -c 'sh a.sh'", "soft"),
        ("--save b.py a.c", "b.py"),
        ("--save c.h a.c", "c.h"),
        ("--save link a.c", "link"),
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
fn a_set_that_fails_leaves_no_file() {
    let folder = Folder::new();
    let ran = folder.shell("trap '' XFSZ; ulimit -f 99; $DECIFRA gen plang --set t");
    assert_eq!(ran.status, 2, "{ran:?}");
    assert!(folder.list("t").is_empty());
}

#[test]
fn a_set_that_is_interrupted_leaves_no_file() {
    let folder = Folder::new();
    let mut generate = Command::new("env");
    generate.args(["--default-signal", DECIFRA, "gen", "vm", "--set"]).arg(folder.path("t"));
    let mut generate = generate.spawn().unwrap();
    // The large tests, which take seconds to write, are still to come.
    wait_for(&folder.path("t/.decifra-gen/01-random.in"));
    kill_process(Pid::from_child(&generate), Signal::INT).unwrap();
    assert_eq!(generate.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(folder.list("t").is_empty());
}

#[test]
fn a_set_that_was_killed_blocks_no_other() {
    let folder = Folder::new();
    // The signal for a file that is too large kills it, with no chance to tidy up.
    folder.shell("ulimit -f 100; $DECIFRA gen plang --set t");
    assert!(folder.list("t").iter().any(|name| name.starts_with('.')));
    assert_eq!(folder.run("gen plang --set t").status, 0);
    assert!(!folder.list("t").iter().any(|name| name.starts_with('.')));
}

#[test]
fn two_sets_at_once_are_never_mixed() {
    let ran = in_folder(
        "$DECIFRA gen vm --size 99999 --set alone; $DECIFRA gen vm --size 99999 --set t & first=$!
        until [ -e t/.*/00*1.in ] || [ -e t/00*1.in ]; do :; done; kill -STOP $first
        $DECIFRA gen vm --size 99999 --seed 2 --set t; echo $?; kill -CONT $first; wait; diff -r alone t",
    );
    assert_eq!((ran.status, &ran.stdout[..]), (0, "2\n"), "{ran:?}");
}

#[test]
fn marks_and_reports_change_no_file_that_is_there() {
    let setup = "mkdir t back; echo pa >t/1.in; : >a.c; : >b.c; : >old.csv; : >back/old.txt";
    for (options, file) in [
        ("--csv b.c", "b.c"),
        ("--csv old.csv --reports new", "old.csv"),
        ("--csv new.csv --reports back", "back"),
        ("--reports b.c", "b.c"),
    ] {
        is_refused(setup, &format!("$DECIFRA mark plang --set t {options} a.c"), file);
    }
}
