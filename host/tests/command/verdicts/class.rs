//! `decifra mark`: who gets a row, what mark, and what goes back.

use super::sources::{rows, with_sources};

/// The rows for the folder `c`, once `setup` has filled it.
#[track_caller]
fn rows_of(setup: &str) -> Vec<String> {
    let put =
        r#"put() { mkdir -p "c/$(dirname "$1")"; printf '%s\n' "$2" >"c/$1"; }; A=$(cat a.c)"#;
    rows(&with_sources(&format!("{put}\n{setup}\n$DECIFRA mark plang --set t c")))
}

#[test]
fn a_class_gets_rows_a_spreadsheet_and_reports() {
    let ran = with_sources(
        "mkdir c; cp a.c c/João.c; edit c/=2+2.c \"s/'n'/'m'/\"; edit c/bad.c 's/int c;/int c/'
        edit c/slow.c \"s/putchar/for (volatile int m = c == 'm'; m;) {} &/\"
        $DECIFRA mark plang --set t --time-limit 0.2 --csv m.csv --reports back c || exit
        cut -d, -f1-6 m.csv; ls back | xargs; cat back/=2+2.c.in back/João.c.txt
        head -qn2 back/bad.c.txt back/slow.c.txt",
    );
    let mut rows = rows(&ran);
    let bad = rows.iter_mut().find(|row| row.starts_with("bad.c ")).unwrap();
    bad.truncate(bad.find(":4:").unwrap());
    let expected = [
        "=2+2.c 1 of 2 wrong answer first on 2.in; 1 wrong answer",
        "João.c 2 of 2 right",
        "bad.c 0 of 2 does not compile ./bad.c",
        "slow.c 1 of 2 time-out first on 2.in; 1 time-out",
        "\u{feff}submission,passed,total,verdict,wrong answer,time-out",
        "'=2+2.c,1,2,wrong answer,1,0",
        "João.c,2,2,right,0,0",
        "bad.c,0,2,does not compile,0,0",
        "slow.c,1,2,time-out,0,1",
        "=2+2.c.in =2+2.c.txt João.c.txt bad.c.txt slow.c.in slow.c.txt",
        "pm",
        "Score: 2 of 2",
        "Verdict: right",
        "Score: 0 of 2",
        "Verdict: does not compile",
        "Score: 1 of 2; 1 time-out",
        "The solution failed on: 2.in",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn a_students_folder_is_one_program() {
    let rows = rows_of(
        r#"RUN=$(sed s/main/run/ a.c)
        put ana/main.c '#include "run.h"
            int main(void) { run(); }'; put ana/run.h 'int run(void);'; put ana/run.c "$RUN"
        put ana/notes.pdf x; put ana/tests/main.c junk; put ana/old/run.c junk
        put bia/src/tp.c "$A"; put bia/tests/run.py junk; put bia/build/id.c junk
        put caio/setup.py junk; put caio/src/main.c '#include "run.h"
            int main(void) { run(); }'; put caio/include/run.h ''; put caio/lib/run.c "$RUN"
        put dora/tp.c '#include "run.c"
            int main(void) { run(); }'; put dora/run.c "$RUN /* int main() {} */"
        put notes.pdf x"#,
    );
    let expected = [
        "ana 2 of 2 right from main.c, run.c, run.h",
        "bia 2 of 2 right from src/tp.c",
        "caio 2 of 2 right from src/main.c, include/run.h, lib/run.c",
        "dora 2 of 2 right from tp.c, run.c",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn one_students_folder_may_be_named_alone() {
    let rows = rows_of(
        r#"put main.c '#include "run.h"
            int main(void) { run(); }'; put run.h ''; put run.c "$(sed s/main/run/ a.c)""#,
    );
    assert_eq!(rows, ["c 2 of 2 right from main.c, run.c, run.h"]);
}

#[test]
fn no_submission_sees_anothers_files() {
    let rows = rows_of(
        r#"put ana.c "$A"; put bia.c '#include "ana.c"'; put eva/v1.c "$A"
        put eva/v2.c "$A"
        mkdir c/ivo; ln -s ../ana.c c/ivo/main.c"#,
    );
    let starts = [
        "ana.c 2 of 2",
        "bia.c 0 of 2 does not compile",
        "eva/v1.c 2 of 2",
        "eva/v2.c 2 of 2",
        "ivo - of 2 not marked",
    ];
    assert_eq!(rows.len(), starts.len(), "{rows:?}");
    assert!(rows.iter().zip(starts).all(|(row, start)| row.starts_with(start)), "{rows:?}");
}

#[test]
fn what_was_not_marked_has_no_mark_and_says_why() {
    let ran = with_sources(
        "mkdir -p c/ana c/bia; : >c/bia/tp.zip; cp a.c c; : >c/rui.zip
        $DECIFRA mark plang --set t --csv m.csv c >&2; echo $?; tail -n +2 m.csv",
    );
    let expected = [
        "2",
        "a.c,2,2,right,0,0,0,0,0,0,0,0,0,0,,,,",
        "ana,,2,not marked,,,,,,,,,,,,c/ana has no source file,,",
        "bia,,2,not marked,,,,,,,,,,,,\"c/bia has no source file, only tp.zip\",,",
    ];
    assert_eq!(rows(&ran), expected);
    assert!(ran.stderr.contains("get no row: rui.zip\n"), "{ran:?}");
    let ran = with_sources("echo x >t/2.in; $DECIFRA mark plang --set t a.c");
    assert_eq!((ran.status, &rows(&ran)[0][..]), (2, "a.c 1 of 2 not run 1 not run"));
}

#[test]
fn after_a_signal_everyone_has_a_row() {
    for (signal, status, left) in [("INT", "130", "0"), ("KILL", "137", "1")] {
        let ran = with_sources(&format!(
            r#"mkdir tmp; cp a.c c.c; edit b.c "s|void) {{|&fopen(\"$PWD/started\", \"w\"); for (;;) {{}}|"
            TMPDIR=tmp env --default-signal $DECIFRA mark plang --set t --csv m.csv ?.c >&2 &
            until [ -e started ]; do sleep 0.05; done; kill -{signal} $!; wait $!
            echo $?; cut -d, -f1-4 m.csv | tail -n +2; ls -A tmp | wc -l"#
        ));
        let expected = [status, "a.c,2,2,right", "b.c,,2,not marked", "c.c,,2,not marked", left];
        assert_eq!(rows(&ran), expected);
    }
}

#[test]
fn another_reading_and_a_sanitizers_finding_cost_no_mark() {
    let ran = with_sources(
        "echo 'pB pv' >t/2.in; edit b.c \"s/c = c == 'p' ? getchar() : c/c = c == 10 ? c : getchar()/\"
        edit c.c 's/putchar/volatile int sum = 2147483647; sum += c; &/'
        $DECIFRA mark plang --set t --reports back b.c c.c && cat back/c.c.txt",
    );
    let rows = rows(&ran);
    assert_eq!(rows[0], "b.c 2 of 2 space with no p 1 space with no p");
    assert!(rows[1].starts_with("c.c 2 of 2 right on 1.in and 1 more, a sanitizer found: "));
    assert!(rows[2].starts_with("Score: 2 of 2; ") && rows[2].contains("c.c:6:"), "{ran:?}");
}

#[test]
fn a_slip_that_a_teacher_may_forgive_is_named() {
    let ran = with_sources(
        r#"edit b.c 's/putchar(\(.*\));/putchar(toupper(\1));/'; edit c.c 's/putchar/printf(" "); &/'
        edit d.c '$s/^/return 1;/'; edit e.c s/13/12/; $DECIFRA mark plang --set t [b-e].c"#,
    );
    let rows = rows(&ran);
    for (row, slip) in rows.iter().zip(["letter case", "spacing", "exit status"]) {
        assert!(row.ends_with(&format!("on 1.in and 1 more, only the {slip} is wrong")), "{row}");
    }
    assert!(!rows[3].contains("only"), "{ran:?}");
}

#[test]
fn no_cell_is_a_formula_whichever_separator_is_expected() {
    for (separator, other) in [(',', ';'), (';', ',')] {
        let ran = with_sources(&format!(
            "mkdir -- '@x{other}=y'; mv t/1.in t/+1.in; echo 'int main() {{}}' >-a.c
            $DECIFRA mark plang --set t --csv m.csv --separator '{separator}' -- @* -a.c >&2
            tail -n +2 m.csv"
        ));
        let cells: Vec<_> = ran.stdout.split([',', ';', '\n']).collect();
        assert!(ran.stdout.contains(&format!("{separator}not marked{separator}")), "{ran:?}");
        assert!(!cells.iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{ran:?}");
        assert!(cells.iter().any(|cell| cell.starts_with("'=y has no source")), "{ran:?}");
    }
}

#[test]
fn no_two_submissions_share_a_report_and_a_failed_one_stops_nobody() {
    let long = "x".repeat(252);
    let ran = with_sources(&format!(
        "mkdir -p c/a c/{long}; for name in a/1.c a/2.c a_1.c A_1.c z.c; do cp a.c c/$name; done
        $DECIFRA mark plang --set t --reports back c >&2; echo $?; LC_ALL=C ls back"
    ));
    assert_eq!(rows(&ran), ["2", "A_1.c.txt", "a_1.c_.txt", "a_1.c__.txt", "a_2.c.txt", "z.c.txt"]);
}

#[test]
fn many_tests_need_few_open_files() {
    let ran = with_sources(
        "for n in $(seq 3 60); do cp t/$((n % 2 + 1)).in t/$n.in; done
        ulimit -n 40; $DECIFRA mark plang --set t a.c",
    );
    assert_eq!(rows(&ran), ["a.c 60 of 60 right"]);
}
