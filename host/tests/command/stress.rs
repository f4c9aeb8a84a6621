//! `decifra stress`, on solutions with planted faults and on ones that misbehave.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use crate::{DECIFRA, Ran, command, feed, output};

/// `solution.c`, compiled. Rust links through `cc` on these systems, so it is there.
static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    let path = format!("{}/solution-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/solution.c");
    assert!(Command::new("cc").args(["-O2", source, "-o", &path]).status().unwrap().success());
    path
});

/// Stresses a shell script, and returns the run with the input that it saved.
fn stress(arguments: &str, script: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command(&format!("stress {arguments} --save found.in -- sh -c"));
    stress.arg(script).env("SOLUTION", &*SOLUTION).env("DECIFRA", DECIFRA).current_dir(&folder);
    (feed(&mut stress, ""), fs::read_to_string(folder.path().join("found.in")).unwrap_or_default())
}

/// Asserts that `script` gets `verdict`, and returns the shrunk input, which must be valid.
#[track_caller]
fn caught(arguments: &str, script: &str, verdict: &str) -> String {
    let (ran, input) = stress(arguments, script);
    assert!(ran.status == 1 && ran.stderr.contains(verdict), "{ran:?}");
    assert!(
        ran.stdout.contains(&format!("\ninput:\n{}", &input[..input.len().min(1000)])),
        "{ran:?}"
    );
    assert_eq!(output("validate", &input), "");
    input
}

fn words(input: &str) -> usize {
    input.split_whitespace().count()
}

#[test]
fn right_solutions_pass_whatever_their_line_ends() {
    for (format, script) in [
        ("vm", "\"$SOLUTION\" vm"),
        ("plang", "\"$SOLUTION\" plang; echo"),
        ("cube --walk parallel", "\"$DECIFRA\" --walk parallel"),
    ] {
        let (ran, _) = stress(&format!("{format} --runs 32 --time-limit 60"), script);
        assert_eq!(
            ran,
            Ran { status: 0, stdout: "no fault found in 32 runs\n".into(), stderr: String::new() }
        );
    }
}

#[test]
fn simple_vm_faults_shrink_to_20_words() {
    for fault in ["no-clearing", "last-cell"] {
        let input = caught("vm", &format!("\"$SOLUTION\" vm {fault}"), "wrong answer, from line");
        assert!(words(&input) <= 20, "{input}");
    }
}

#[test]
fn a_fault_that_needs_a_large_sum_shrinks_to_200_words() {
    let input = caught("vm", "\"$SOLUTION\" vm short-cells", "wrong answer");
    assert!(words(&input) <= 200, "{input}");
}

#[test]
fn plang_faults() {
    assert_eq!(caught("plang", "\"$SOLUTION\" plang drops-p", "wrong answer"), "pp\n");
    let (ran, input) =
        stress("plang --runs 16 --time-limit 0.5", "head -c 3000 | \"$SOLUTION\" plang");
    assert!(ran.status == 1 && (3000..10_000).contains(&input.len()), "{ran:?}");
}

#[test]
fn cube_faults() {
    // As if numbers of ten digits did not fit.
    let input = caught("cube", "\"$DECIFRA\" cube | sed -E 's/[0-9]{10,}/0/'", "wrong answer");
    assert_eq!(input.lines().count(), 4, "{input}");
}

#[test]
fn our_assumptions_are_named() {
    for fault in ["zero-is-space", "zero-is-nothing"] {
        assert_eq!(
            caught("vm", &format!("\"$SOLUTION\" vm {fault}"), "difference of 0"),
            "3\n42 1 0\n0\n"
        );
    }
    caught("cube", "\"$DECIFRA\" cube --walk parallel", "pass --walk parallel");
    // Stale cells can print a space for a difference of 0 too.
    caught("vm --seed 5", "\"$SOLUTION\" vm no-clearing", "wrong answer");
}

#[test]
fn crashes_floods_and_deaf_solutions() {
    caught("vm", "echo oops >&2; kill -SEGV $$", "crashed (signal: 11");
    assert!(stress("vm", "echo oops >&2; exit 3").0.stdout.ends_with("standard error:\noops\n"));
    caught("plang", "yes", "printing far too much");
    caught("plang --time-limit 0.3", "yes >&2", "time-out");
    caught("cube", "exec <&-", "wrong answer");
    assert_eq!(feed(&mut command("stress vm -- ./no-such-solution"), "").status, 2);
}

/// Whether a process that was told to touch `mark` again and again has stopped.
fn has_stopped(mark: &std::path::Path) -> bool {
    thread::sleep(Duration::from_millis(200));
    fs::remove_file(mark).unwrap();
    thread::sleep(Duration::from_millis(300));
    !mark.exists()
}

#[test]
fn nothing_is_left_running() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("mark");
    let script = format!("while sleep 0.02; do touch '{}'; done & wait", mark.display());
    assert_eq!(caught("plang --time-limit 0.5", &script, "time-out").len(), 3);
    assert!(has_stopped(&mark));

    let mut stress = command("stress vm --time-limit 600 -- sh -c").arg(&script).spawn().unwrap();
    assert!((0..600).any(|_| mark.exists() || {
        thread::sleep(Duration::from_millis(100));
        false
    }));
    Command::new("sh").args(["-c", &format!("kill -INT {}", stress.id())]).status().unwrap();
    assert_eq!(stress.wait().unwrap().code(), Some(130));
    assert!(has_stopped(&mark));
}
