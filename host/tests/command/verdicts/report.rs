//! What is compared, what the report says, and how far an input shrinks.

use std::fs;

use super::{Folder, caught, in_folder, passes, stress};
use crate::output;
use crate::unix::shell;

#[test]
fn cube_is_compared_line_by_line() {
    for script in [
        "\"$DECIFRA\" | tr '\\n' ' '",
        "\"$DECIFRA\" | tr ' ' '\\n'",
        "cube-double-spaces.sh",
        "cube-spaced-commas.sh",
        "empty-lines.sh",
    ] {
        caught("cube", script, "wrong answer");
    }
    caught("cube", "\"$DECIFRA\" | tr -d ' '", "at line 2, column 2");
}

#[test]
fn extra_missing_and_changed_output_is_wrong_wherever_it_is() {
    for (format, input) in [
        ("vm", "1\n0\n3\n42 1 0\n5\n42 1 42 1 0\n0"),
        ("plang", "papb\npcpd\npepf"),
        ("cube", "3\nN\n2\n1\n2"),
    ] {
        let folder = Folder::new();
        folder.put("a.in", input);
        let answer = output(format, input);
        let [a, b, c] = answer.lines().collect::<Vec<_>>()[..] else { panic!("{answer}") };
        let cut_c = &c[..c.len() - 1];
        // Each output comes with the line at which it first differs.
        let outputs = [
            (format!("debug\n{a}\n{b}\n{c}\n"), 1),
            (format!("{a}\ndebug\n{b}\n{c}\n"), 2),
            (format!("{a}\n{b}\n{c}\ndebug\n"), 4),
            (format!("{a}\n{b}\n{c}\n\ndebug\n"), 5),
            (format!("\n{a}\n{b}\n{c}\n"), 1),
            (format!("{a}\n{b} x\n{c}\n"), 2),
            (format!("{b}\n{c}\n"), 1),
            (format!("{a}\n{c}\n"), 2),
            (format!("{a}\n{b}\n"), 3),
            (format!("{a}\n{b}\n{cut_c}\n"), 3),
            (format!("#{}\n{b}\n{c}\n", &a[1..]), 1),
            (format!("{a}\n{}#{}\n{c}\n", &b[..1], &b[2..]), 2),
            (format!("{a}\n{b}\n{cut_c}#\n"), 3),
        ];
        for (printed, line) in outputs {
            folder.put("printed", &printed);
            // When every byte counts, the empty line before `debug` is already wrong.
            for (option, line) in [("", line), ("--exact", line.min(4))] {
                let ran = folder.run(&format!("stress {format} --set . {option} -- cat printed"));
                let place = format!("first differs at line {line}, ");
                assert!(ran.status == 1 && ran.stdout.contains(&place), "{printed}: {ran:?}");
            }
        }
    }
}

#[test]
fn crlf_is_lf_unless_every_byte_counts() {
    assert!(!passes("cube --runs 3", "crlf.sh").contains("whitespace"));
    passes("cube --runs 3 --exact", "\"$DECIFRA\"");
    for (script, shown) in [
        ("crlf.sh", "1x1x1\\r\n"),
        ("trailing-spaces.sh", "1x1x1␣␣\n"),
        ("\"$DECIFRA\" | head -c -1", "  (no line end)\n"),
    ] {
        let (ran, input) = stress("cube --exact", script);
        assert!(ran.status == 1 && ran.stdout.contains(shown), "{ran:?}");
        assert_eq!(input.lines().count(), 4);
    }
}

#[test]
fn standard_error_is_shown_at_both_ends_or_noted() {
    let (ran, _) = stress("cube", "echo FIRST >&2; seq 5000 >&2; echo LAST >&2; exit 1");
    assert!(ran.stdout.contains("error:\nFIRST\n1\n") && ran.stdout.ends_with("\n5000\nLAST\n"));
    assert!(!ran.stderr.contains("freopen"), "{ran:?}");
    let report = passes("cube --runs 2", "echo runtime error >&2; \"$DECIFRA\"");
    assert!(report.contains("wrote to standard error") && report.contains(": runtime error\n"));
}

#[test]
fn a_leak_is_no_fault_unless_the_user_says_so() {
    for (setting, options) in
        [("unset ASAN_OPTIONS;", "detect_leaks=0"), ("ASAN_OPTIONS=own", "own")]
    {
        let script =
            format!("{setting} \"$0\" stress plang --runs 1 -- sh -c 'echo $ASAN_OPTIONS'");
        assert!(shell("/", &script).stdout.ends_with(&format!("output:\n{options}\n")));
    }
}

#[test]
fn java_is_told_of_its_heap() {
    let folder = tempfile::tempdir().unwrap();
    let script = "ln -s /bin/sh java; \"$0\" stress plang --memory-limit 8 --input /dev/null -- \
        ./java -c 'head -c 30M /dev/zero | tail'";
    assert!(shell(&folder, script).stderr.contains("-Xmx"));
}

#[test]
fn the_first_difference_is_coloured_only_where_that_is_wanted() {
    let report = |variables| {
        let script = format!("{variables} \"$0\" stress plang -- echo '#'");
        shell("/", &format!("unset NO_COLOR; {script}")).stdout
    };
    assert!(report("CLICOLOR_FORCE=1").contains("\x1b[31m#\x1b[0m"));
    assert!(!(report("") + &report("CLICOLOR_FORCE=1 NO_COLOR=1")).contains('\x1b'));
}

#[test]
fn a_cube_shrinks_with_its_cases() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("last.in");
    fs::write(&path, "30000\nN\n2\n5\n27000000000000\n").unwrap();
    let script = "cube-last-cell.sh";
    let arguments = format!("cube --input {}", path.display());
    assert_eq!(caught(&arguments, script, "wrong answer"), "1\nN\n1\n1\n");
}

#[test]
fn lines_are_dropped_whole_and_a_long_one_shows_its_length() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.in");
    fs::write(&path, "pa".repeat(1500) + "\n" + &"pbpc\n".repeat(270)).unwrap();
    let script = "stops-after-long-line.sh";
    let (ran, input) = stress(&format!("plang --input {}", path.display()), script);
    assert!(ran.stdout.contains("... (this line has 3000 bytes)\n"), "{ran:?}");
    assert_eq!(input.lines().count(), 2);
}

#[test]
fn a_time_out_is_reported_once_two_sizes_are_known() {
    let script = "loops-from-500-bytes.sh";
    let (ran, _) = stress("plang --shape longest-line --runs 1 --time-limit 0.3", script);
    assert!(ran.stdout.contains("--size 256 passes and --size 1024 fails.\n\ninput:"), "{ran:?}");
    assert!(ran.stdout.contains("--shape longest-line --seed 1 --size 2000\nVerdict: time-out"));
}

#[test]
fn the_only_place_is_that_in_the_input_shown() {
    let (ran, _) = stress("plang", "\"$DECIFRA\" | tr j X");
    assert!(ran.stdout.contains("\nVerdict: wrong answer\n"), "{ran:?}");
    assert_eq!(ran.stderr, "decifra: the output first differs at line 1, column 1\n");
}

#[test]
fn a_fault_of_even_sides_shrinks_to_a_cube_that_can_be_drawn() {
    let folder = Folder::new();
    folder.put("in", "2046\nC\n1\n1023 1024 1023\n");
    let ran = folder.run("stress cube --input in --save - -- cube-even-sides.sh");
    assert_eq!(ran.stdout, "4\nC\n1\n2 3 2\n");
}

#[test]
fn the_finding_is_saved_before_shrinking_starts() {
    let folder = Folder::new();
    folder.put("in", "pBpv\n");
    folder.run("stress plang --input in --save saved -- copies-saved-input.sh");
    assert_eq!(folder.read("early"), "pBpv\n");
}

#[test]
fn an_input_that_there_is_no_memory_to_shrink_is_still_reported() {
    let ran = in_folder(
        "{ echo 1; echo N; echo 4900000; yes 1 | head -4900000; } >in; ulimit -v 200000
        $DECIFRA stress cube --input in --save saved -- true; echo status $?; cmp in saved",
    );
    assert!(ran.stdout.contains("not enough memory") && ran.stdout.ends_with("status 1\n"));
    assert_eq!(ran.status, 0, "{ran:?}");
}
