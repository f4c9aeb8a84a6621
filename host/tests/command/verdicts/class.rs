//! `decifra mark`: the rows, the spreadsheet, and what goes back to the students.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{Folder, assert_rows, wait_until};
use crate::feed;

#[test]
fn a_class_gets_rows_a_spreadsheet_and_reports() {
    let folder = Folder::with_class(&[
        ("=2+2.c", "wrong-on-m.c"),
        ("João/a.c", "right.c"),
        ("João/b.c", "capitals.c"),
        ("bad.c", "no-semicolon.c"),
        ("crash.c", "aborts.c"),
        ("slow.c", "loops-on-m.c"),
    ]);
    let ran =
        folder.run("mark plang --set set --time-limit 0.2 --csv marks.csv --reports back class");
    let count = "decifra: 2 of 5 rows have no mark, and need your decision\n";
    assert_eq!((ran.status, &ran.stderr[..]), (2, count));
    let rows = [
        "=2+2.c 1 of 2 wrong answer first on 2.in; 1 wrong answer",
        "João 2 of 2 right from a.c; other programs: b.c",
        "bad.c - of 2 does not compile bad.c:…error…",
        "crash.c - of 2 crash first on 1.in: the solution crashed (…): THE CAUSE; 2 crash; …",
        "slow.c 1 of 2 time-out first on 2.in; 1 time-out",
    ];
    assert_rows(&ran, &rows);

    assert!(folder.read("marks.csv").starts_with("\u{feff}submission,passed,total,verdict,"));
    let titles =
        ["submission", "passed", "total", "verdict", "time-out", "files", "other programs"];
    let expected = [
        "'=2+2.c|1|2|wrong answer|0|'=2+2.c|",
        "João|2|2|right|0|a.c|b.c",
        "bad.c||2|does not compile|0|bad.c|",
        "crash.c||2|crash|0|crash.c|",
        "slow.c|1|2|time-out|1|slow.c|",
    ];
    assert_eq!(folder.cells(&titles), expected);
    assert_eq!(folder.cells(&["why"])[0], "the output first differs at line 1, column 1");

    let files =
        "=2+2.c.in =2+2.c.txt João.txt bad.c.txt crash.c.in crash.c.txt slow.c.in slow.c.txt";
    assert_eq!(folder.list("back").join(" "), files);
    assert_eq!(folder.read("back/=2+2.c.in"), "pm\n");
    let report =
        "Submission: João\nScore: 2 of 2\nMarked: a.c\nOther programs: b.c\nVerdict: right\n";
    assert_eq!(folder.read("back/João.txt"), report);
    let start = "Submission: slow.c\nScore: 1 of 2; 1 time-out\nMarked: slow.c\nThe solution failed on: 2.in\n";
    assert!(folder.read("back/slow.c.txt").starts_with(start));
}

#[test]
fn what_was_not_marked_has_no_mark_and_says_why() {
    let folder = Folder::with_class(&[("ana.c", "right.c")]);
    fs::create_dir(folder.path("class/bia")).unwrap();
    assert_eq!(folder.run("mark plang --set set --csv marks.csv class").status, 2);
    let expected =
        ["2|right|0|", "|not marked||there is no source file (.c, .cpp, .py, .java, .rs)"];
    assert_eq!(folder.cells(&["passed", "verdict", "crash", "why"]), expected);
}

#[test]
fn a_faulty_test_is_left_out_of_every_total() {
    let folder = Folder::with_class(&[("ana.c", "right.c")]);
    folder.put("set/2.in", "x\n");
    let ran = folder.run("mark plang --set set class");
    assert_rows(&ran, &["ana.c 1 of 1 right"]);
    assert!(ran.status == 2 && ran.stderr.contains("set/2.in:1:1: "), "{ran:?}");
    folder.put("set/1.in", "x\n");
    let ran = folder.run("mark plang --set set class");
    assert!(ran.status == 2 && ran.stdout.is_empty(), "0 of 0 would look like full marks: {ran:?}");
}

#[test]
fn a_closed_pipe_keeps_the_status() {
    let folder = Folder::with_set();
    folder.put("class/ana.pdf", "");
    let mut mark = folder.command("mark plang --set set --csv - class");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(mark.stdout(writer).status().unwrap().code(), Some(2));
}

/// Starts to mark a class of three, and returns once the second student's endless loop runs.
fn start_marking(folder: &Folder, options: &str) -> Child {
    folder.put_source("class/a.c", "right.c");
    folder.put_source("class/b.c", "signals-and-loops.c");
    folder.put_source("class/c.c", "right.c");
    fs::create_dir(folder.path("tmp")).unwrap();
    let mut mark = folder.command(&format!("mark plang --set set --time-limit 60 {options} class"));
    let mark = mark.env("TMPDIR", "tmp").stdout(Stdio::null()).spawn().unwrap();
    let has_marker =
        |workshop: &String| folder.path(&format!("tmp/{workshop}/home/started")).exists();
    wait_until(|| folder.list("tmp").iter().any(has_marker));
    mark
}

#[test]
fn after_a_signal_everyone_has_a_row() {
    for (signal, folders_left) in [(Signal::TERM, 0), (Signal::KILL, 1)] {
        let folder = Folder::with_set();
        let mut mark = start_marking(&folder, "--csv marks.csv");
        kill_process(Pid::from_child(&mark), signal).unwrap();
        assert_eq!(mark.wait().unwrap().signal(), Some(signal.as_raw()));
        let expected = ["a.c|2|right", "b.c||not marked", "c.c||not marked"];
        assert_eq!(folder.cells(&["submission", "passed", "verdict"]), expected);
        assert_eq!(folder.list("tmp").len(), folders_left);
    }
}

#[test]
fn two_runs_cannot_share_a_folder_of_reports_and_a_killed_one_blocks_no_other() {
    let folder = Folder::with_set();
    // It has written no report yet, so the folder is still empty.
    let mut first = start_marking(&folder, "--only b.c --reports back");
    let second = "mark plang --set set --only a.c --reports back class";
    let ran = folder.run(second);
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(ran.status == 2 && ran.stderr.contains("another run of decifra"), "{ran:?}");
    assert_eq!(folder.run(second).status, 0);
    assert_eq!(folder.list("back"), ["a.c.txt"]);
}

#[test]
fn a_full_disk_leaves_no_empty_spreadsheet() {
    let folder = Folder::with_set();
    for student in 0..40 {
        folder.put(&format!("class/{student}.pdf"), "");
    }
    // A limit on the size of files stands in for the disk.
    let ran = folder
        .shell("trap '' XFSZ; ulimit -f 1; $DECIFRA mark plang --set set --csv marks.csv class");
    assert!(ran.status == 2 && ran.stderr.contains("cannot write marks.csv"), "{ran:?}");
    assert!(!folder.path("marks.csv").exists());
}

#[test]
fn another_reading_and_a_sanitizers_finding_cost_no_mark() {
    let folder = Folder::with_class(&[("a.c", "needs-p-before-space.c"), ("b.c", "overflows.c")]);
    folder.put("set/2.in", "pB pv\n");
    let rows = [
        "a.c 2 of 2 space with no p 1 space with no p",
        "b.c 2 of 2 right on 1.in and 1 more, a sanitizer found: b.c:8:…",
    ];
    assert_rows(&folder.run("mark plang --set set class"), &rows);
}

#[test]
fn a_report_gives_a_sanitizers_finding_once() {
    let folder = Folder::with_class(&[("a.c", "overflows.c"), ("b.c", "overflows-and-wrong.c")]);
    folder.run("mark plang --set set --reports back class");
    for report in ["back/a.c.txt", "back/b.c.txt"].map(|name| folder.read(name)) {
        assert_eq!(report.matches("signed integer overflow").count(), 1, "{report}");
    }
}

#[test]
fn a_slip_that_a_teacher_may_forgive_is_named() {
    let students = [
        ("a.c", "capitals.c"),
        ("b.c", "spaced.c"),
        ("c.c", "status-1.c"),
        ("d.c", "wrong-on-m.c"),
    ];
    let rows = [
        "a.c …on 1.in and 1 more, only the letter case is wrong; provisional 0: …",
        "b.c …on 1.in and 1 more, only the spacing is wrong; provisional 0: …",
        "c.c …on 1.in and 1 more, only the exit status is wrong; provisional 0: …",
        "d.c …; 1 wrong answer",
    ];
    assert_rows(&Folder::with_class(&students).run("mark plang --set set class"), &rows);
}

#[test]
fn no_cell_is_a_formula_whichever_separator_is_expected() {
    for (separator, other) in [(",", ";"), (";", ",")] {
        let folder = Folder::with_class(&[("-a.c", "capitals.c")]);
        folder.put(&format!("class/@x{other}=y"), "");
        folder.put("set/+0.in", "pa\n");
        let mut mark = folder.command("mark plang --set set --csv marks.csv class --separator");
        feed(mark.arg(separator), "");
        let csv = folder.read("marks.csv");
        let cells: Vec<_> = csv.split([',', ';', '\n']).collect();
        assert!(csv.contains(&format!("{separator}not marked{separator}")), "{csv}");
        assert!(!cells.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{csv}");
        assert!(cells.contains(&"'=y") && cells.contains(&"'-a.c"), "{csv}");
    }
}

#[test]
fn no_two_submissions_share_a_report_and_a_failed_one_stops_nobody() {
    let too_long = "x".repeat(252) + ".c";
    let folder = Folder::with_class(
        &["A_1.c", "a:1.c", "a_1.c", &too_long, "z.c"].map(|it| (it, "right.c")),
    );
    assert_eq!(folder.run("mark plang --set set --reports back class").status, 2);
    assert_eq!(folder.list("back"), ["A_1.c.txt", "a_1.c_.txt", "a_1.c__.txt", "z.c.txt"]);
}

#[test]
fn many_tests_need_few_open_files() {
    let folder = Folder::with_class(&[("a.c", "right.c")]);
    for number in 3..=60 {
        folder.put(&format!("set/{number}.in"), "pa\n");
    }
    let ran = folder.shell("ulimit -n 40; $DECIFRA mark plang --set set class");
    assert_rows(&ran, &["a.c 60 of 60 right"]);
}
