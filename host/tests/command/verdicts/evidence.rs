//! A score below full marks stands only on evidence. Each test has a student on each side of one
//! condition of that rule.

use std::fs;

use super::{Folder, assert_rows, fixture};

const MARK: &str = "mark plang --set set --csv marks.csv --reports back class";

/// Asserts each student's `passed` and `provisional`, and returns what each row says of why.
#[track_caller]
fn scores_are(folder: &Folder, expected: &[&str]) -> Vec<String> {
    let ran = folder.run(MARK);
    assert_eq!(folder.cells(&["submission", "passed", "provisional"]), expected, "{ran:?}");
    assert_eq!(ran.status, 2);
    folder.cells(&["why"])
}

#[test]
fn the_program_must_pass_a_test_whose_answer_is_not_blank() {
    let folder = Folder::with_class(&[("wrong.c", "wrong-on-m.c")]);
    folder.put("class/broken.c", "int main( {");
    folder.put("class/silent.c", "int main(void) { return 0; }");
    folder.put("set/3.in", "p \n");
    let why = scores_are(&folder, &["broken.c||0", "silent.c||1", "wrong.c|2|2"]);
    assert!(why[1].ends_with("; no test shows that the program works here"), "{why:?}");
}

#[test]
fn every_source_and_header_must_go_into_a_program_that_ran() {
    let folder = Folder::with_set();
    let read = |name| fs::read(fixture("sources").join(name)).unwrap();
    let others = [
        ("a", "notes.txt", "This is no source."),
        ("b", "empty.h", ""),
        ("c", "hello.c", "int main(void) { return 0; }"),
        ("d", "helper.c", "int helper;"),
        ("e", "old/decode.h", "int older;"),
        ("f", "final.c", "int main( {"),
        ("g", "final.ipynb", "{}"),
        ("h", "final.c.txt", "int main(void);"),
    ];
    for (student, name, text) in others {
        // The header's path has what a compiler escapes, and is found only by the search path.
        folder.put(&format!("class/{student}/my #1 $/decode.h"), read("decode.h"));
        folder.put(&format!("class/{student}/src/main.c"), read("wrong-on-m.c"));
        folder.put(&format!("class/{student}/{name}"), text);
    }
    let why =
        scores_are(&folder, &["a|1|1", "b|1|1", "c|1|1", "d||1", "e||1", "f||1", "g||1", "h||1"]);
    for (why, (_, name, _)) in why.iter().zip(others).skip(3) {
        assert!(why.ends_with(&format!("; no program that ran includes {name}")), "{why}");
    }
}

#[test]
fn no_archive_may_stay_shut_unless_the_marks_are_full() {
    let students = [("a/a.c", "wrong-on-m.c"), ("b/a.c", "wrong-on-m.c"), ("c/a.c", "right.c")];
    let folder = Folder::with_class(&students);
    folder.put_zip("class/a/report.zip", &[("report.pdf", b"")]);
    folder.put("class/b/work.rar", "");
    folder.put("class/c/work.rar", "");
    let why = scores_are(&folder, &["a|1|1", "b||1", "c|2|2"]);
    assert!(why[1].contains("work.rar"), "{why:?}");
}

#[test]
fn a_header_from_the_classs_folder_may_be_anothers() {
    let folder = Folder::with_class(&[("own.c", "wrong-on-m.c")]);
    for name in ["decode.h", "right.c", "wrong-on-m.c"] {
        fs::copy(fixture("sources").join(name), folder.path("class").join(name)).unwrap();
    }
    let why = scores_are(&folder, &["own.c|1|1", "right.c|2|2", "wrong-on-m.c||1"]);
    assert!(why[2].ends_with("may be another's: decode.h"), "{why:?}");
}

#[test]
fn a_student_with_no_mark_gets_an_input_but_no_score() {
    let folder = Folder::with_class(&[("ana/first.c", "wrong-on-m.c")]);
    folder.put("class/ana/final.c", "int main( {");
    scores_are(&folder, &["ana||1"]);
    let report = folder.read("back/ana.txt");
    assert!(report.contains("\nScore: none yet;") && !report.contains(" of 2"), "{report}");
    assert!(report.contains("does not compile: final.c:1:"), "{report}");
    assert_eq!(folder.read("back/ana.in"), "pm\n");
    assert!(folder.read("marks.csv").lines().next().unwrap().ends_with(",provisional"));
}

#[test]
fn an_endless_loop_is_run_only_on_the_example() {
    let folder = Folder::with_set();
    folder.put("class/a.c", "int main(void) { for (volatile int forever = 1; forever;) {} }");
    let row = "a.c - of 2 time-out first on the statement's example; 1 time-out; provisional 0: …";
    assert_rows(&folder.run("mark plang --set set --time-limit 0.2 class"), &[row]);
}

#[test]
fn a_slip_is_named_only_if_the_test_itself_has_nothing_else_wrong() {
    let folder = Folder::with_class(&[("a.c", "stops-after-m.c"), ("b.c", "status-1.c")]);
    folder.put("set/2.in", "pmpa\n");
    folder.run(MARK);
    assert_eq!(folder.read("back/a.c.in"), "pm\n");
    assert!(!folder.read("back/a.c.txt").contains("only the exit status"));
    assert!(folder.read("back/b.c.txt").contains("note: only the exit status"));
}
