//! `decifra stress`, on solutions with planted faults and on ones that misbehave.

mod causes;
mod class;
mod keeping;
mod marking;
mod report;
mod running;
mod sources;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::sync::LazyLock;

use crate::unix::shell;
use crate::{DECIFRA, Ran, command, feed, output};

/// `solution.c`, compiled. Rust links through `cc` on these systems, so it is there.
static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    let path = format!("{}/solution-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/command/solution.c");
    assert!(
        Command::new("cc")
            .args(["-O2", "-pthread", source, "-o", &path])
            .status()
            .unwrap()
            .success()
    );
    path
});

/// Stresses a shell script, and returns the run with the input that it saved.
fn stress(arguments: &str, script: &str) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command(&format!("stress {arguments} --save found.in -- sh -c"));
    stress.arg(script).env("SOLUTION", &*SOLUTION).env("DECIFRA", DECIFRA).current_dir(&folder);
    (feed(&mut stress, ""), fs::read_to_string(folder.path().join("found.in")).unwrap_or_default())
}

/// Runs a shell script in an empty folder.
fn in_folder(script: &str) -> Ran {
    let variables = format!("export DECIFRA=\"$0\" SOLUTION='{}'", *SOLUTION);
    shell(tempfile::tempdir().unwrap(), &format!("{variables}\n{script}"))
}

impl Ran {
    /// The verdict in the report, and then the cause that is on standard error.
    fn verdict(&self) -> String {
        let name = self.stdout.lines().find_map(|line| line.strip_prefix("Verdict: "));
        format!("{}: {}", name.unwrap_or("none"), self.stderr.trim_start_matches("decifra: "))
    }
}

/// Asserts that `script` gets `verdict`, and returns the shrunk input, which must be valid.
#[track_caller]
fn caught(arguments: &str, script: &str, verdict: &str) -> String {
    let (ran, input) = stress(arguments, script);
    assert!(ran.status == 1 && ran.verdict().contains(verdict), "{ran:?}");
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
        let (ran, _) = stress(&format!("{format} --runs 40 --time-limit 60"), script);
        assert!(
            ran.status == 0 && ran.stdout.starts_with("no fault found in 40 runs\n"),
            "{ran:?}"
        );
        assert_eq!(ran.stdout.contains("was ignored"), !format.contains("cube"));
    }
}

#[test]
fn simple_vm_faults_shrink_to_20_words() {
    for fault in ["no-clearing", "last-cell"] {
        let input = caught(
            "vm",
            &format!("\"$SOLUTION\" vm {fault}"),
            "wrong answer: the output differs from line",
        );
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
    assert!(ran.status == 1 && (3000..3100).contains(&input.len()), "{ran:?}");
    assert!(ran.stdout.contains(" passes and --size "), "{ran:?}");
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
    caught("plang --time-limit 0.3", "yes >&2", "processor time (--time-limit)");
    caught("cube", "exec <&-", "freopen");
    let (ran, _) = stress("cube", "seq 5000 >&2; echo THE CAUSE >&2; exit 1");
    assert!(ran.stdout.ends_with("\n5000\nTHE CAUSE\n"), "{ran:?}");
}

#[track_caller]
fn passes(arguments: &str, script: &str) -> String {
    let (ran, _) = stress(arguments, script);
    assert_eq!(ran.status, 0, "{ran:?}");
    ran.stdout
}

#[test]
fn what_a_judge_allows_passes() {
    passes("plang --runs 4", "[ -f /dev/stdin ] && \"$SOLUTION\" plang");
    passes("plang --runs 3 --memory-limit 64", "\"$SOLUTION\" plang deep-stack");
    passes("plang --runs 3 --memory-limit 64", "\"$SOLUTION\" plang reserves-memory");
    passes("plang --runs 1 --time-limit 0.3", "sleep 0.8; \"$SOLUTION\" plang");
    passes(
        "plang --runs 3 --time-limit 0.3",
        "[ -e warm ] || { touch warm; sleep 9; }; \"$SOLUTION\" plang",
    );
    passes("cube --runs 3", "sleep 99 & \"$DECIFRA\"");
}

#[test]
fn what_a_judge_refuses_fails() {
    caught("plang --memory-limit 64", "\"$SOLUTION\" plang eats-memory", "more than 64 MiB");
    let (ran, _) =
        stress("plang", "[ -e warm ] || { touch warm; echo junk; }; \"$SOLUTION\" plang");
    assert!(ran.status == 1 && ran.stderr.contains("did not recur"), "{ran:?}");
}

#[test]
fn a_wrong_answer_is_shown_at_its_place() {
    let (ran, _) =
        stress("plang --runs 16", "\"$SOLUTION\" plang | sed -E 's/^(.{250})(.{2251})/\\1#\\2/'");
    assert!(ran.stderr.contains("from line 1, column 251"), "{ran:?}");
    let excerpt = ran.stdout.lines().last().unwrap().strip_prefix("(from column 215) ...").unwrap();
    assert_eq!(excerpt.find('#'), Some(36));
    let (ran, _) = stress("plang", "printf '\\357\\273\\277'; \"$SOLUTION\" plang");
    assert!(ran.stdout.contains("output:\n\\u{feff}"), "{ran:?}");
}

#[test]
fn own_inputs_of_each_format_shrink() {
    let folder = tempfile::tempdir().unwrap();
    for (format, fault, text, most_words) in [
        ("vm", "no-clearing", "3 0 x 18 7 18 5 9 3 42 1 0 6 42 7 42 5 0 99 0", 11),
        ("plang", "drops-p", "pa pb\r\npcpp pd", 1),
    ] {
        let path = folder.path().join(format);
        fs::write(&path, text).unwrap();
        let arguments = format!("{format} --input {}", path.display());
        let input = caught(&arguments, &format!("\"$SOLUTION\" {format} {fault}"), "wrong answer");
        assert!(words(&input) <= most_words, "{input}");
    }
}

#[test]
fn a_command_that_will_not_start_gets_its_likely_reason() {
    let folder = tempfile::tempdir().unwrap();
    for (program, text, mode, reason) in [
        ("answer", "#!/bin/sh\n", 0o755, "write ./answer"),
        ("./answer", "#!/bin/sh\n", 0o644, "chmod +x"),
        ("./answer", "#!/usr/bin/env sh\r\n", 0o755, "CRLF"),
        ("./answer", "#!/no/such/shell\n", 0o755, "/no/such/shell, installed?"),
        ("./answer", "cat\n", 0o755, "a first line such as"),
        ("./answer", "\x7fELF, for another system", 0o755, "Exec format error"),
        ("a.cpp", "", 0o644, "put a.cpp in place of"),
        ("./a.py", "", 0o644, "put ./a.py in place of"),
        ("no/\x1b[2J", "", 0, "no/\\u{1b}[2J"),
        ("python3 b.py", "", 0, "leave out the quotes"),
    ] {
        if mode != 0 {
            // A shell writes it, since a file that this process has open cannot be run.
            let mut write = Command::new("sh");
            write
                .args(["-c", "printf %s \"$1\" >$0", program, text])
                .current_dir(&folder)
                .status()
                .unwrap();
            fs::set_permissions(folder.path().join(program), PermissionsExt::from_mode(mode))
                .unwrap();
        }
        let ran = feed(command("stress vm --").arg(program).current_dir(&folder), "");
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{ran:?}");
    }
}
