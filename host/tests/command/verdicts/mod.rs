//! `stress` and `mark`, on solutions with planted faults and on ones that misbehave.

mod building;
mod causes;
mod class;
mod confined;
mod disks;
mod evidence;
mod folder;
mod keeping;
mod layouts;
mod machine;
mod readings;
mod report;
mod running;
mod table;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, thread};

use folder::Folder;

use crate::{DECIFRA, Ran, command, feed, output};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// `solution.c`, compiled. Rust links through `cc` on these systems, so it is there.
static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    let path = format!("{}/solution-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut cc = Command::new("cc");
    cc.args(["-O2", "-pthread", "-o", &path]).arg(fixture("solution.c"));
    assert!(cc.status().unwrap().success());
    path
});

/// Lets a command, and the solution that it runs, use `$DECIFRA`, `$SOLUTION` and the scripts.
fn with_fixtures(command: &mut Command) -> &mut Command {
    let path = format!("{}:{}", fixture("scripts").display(), env::var("PATH").unwrap());
    command.env("DECIFRA", DECIFRA).env("SOLUTION", &*SOLUTION).env("PATH", path)
}

/// Stresses a line of shell, and returns the run with the input that it saved.
fn stress(arguments: &str, script: &str) -> (Ran, String) {
    let folder = Folder::new();
    let mut stress = folder.command(&format!("stress {arguments} --save found.in -- sh -c"));
    let ran = feed(stress.arg(script), "");
    (ran, fs::read_to_string(folder.path("found.in")).unwrap_or_default())
}

#[track_caller]
fn wait_for(marker: &Path) {
    wait_until(|| marker.exists());
}

/// It gives up after a minute, which only turns a hang into a failure.
#[track_caller]
fn wait_until(has_happened: impl Fn() -> bool) {
    for _ in 0..6000 {
        if has_happened() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("what the test waits for has not happened");
}

/// Asserts that a run printed these rows, in which `…` stands for any text.
#[track_caller]
fn assert_rows(ran: &Ran, patterns: &[&str]) {
    let rows = ran.rows();
    assert_eq!(rows.len(), patterns.len(), "{}{}", ran.stdout, ran.stderr);
    for (row, pattern) in rows.iter().zip(patterns) {
        assert!(fits(row, pattern), "\n    row: {row}\npattern: {pattern}");
    }
}

fn fits(text: &str, pattern: &str) -> bool {
    let Some((start, later)) = pattern.split_once('…') else { return text == pattern };
    let Some(rest) = text.strip_prefix(start) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|end| fits(end, later))
}

/// Runs a shell script in an empty folder.
fn in_folder(script: &str) -> Ran {
    Folder::new().shell(script)
}

impl Ran {
    /// The lines of the output, with one space between their columns.
    fn rows(&self) -> Vec<String> {
        self.stdout
            .lines()
            .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    }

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
            "wrong answer: the output first differs at line",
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
    let (ran, input) = stress("plang --runs 16 --time-limit 0.5", "reads-3000-bytes.sh");
    assert!(ran.status == 1 && (3000..3100).contains(&input.len()), "{ran:?}");
    assert!(ran.stdout.contains(" passes and --size "), "{ran:?}");
}

#[test]
fn cube_faults() {
    let input = caught("cube", "cube-ten-digits.sh", "wrong answer");
    assert_eq!(input.lines().count(), 4, "{input}");
}

#[test]
fn a_count_of_messages_that_wraps_at_256_is_caught() {
    let (ran, _) = stress("vm --shape stale-cells --runs 1", "\"$SOLUTION\" vm stamps");
    assert!(ran.verdict().starts_with("wrong answer"), "{ran:?}");
}

#[test]
fn no_input_has_more_than_500_messages() {
    for shape in ["stale-cells", "tiny-messages"] {
        passes(&format!("vm --shape {shape} --runs 8"), "vm-500-messages.sh");
    }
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
    passes("plang --runs 3 --time-limit 0.3", "slow-at-first.sh");
    passes("cube --runs 3", "sleep 99 & \"$DECIFRA\"");
}

#[test]
fn what_a_judge_refuses_fails() {
    caught("plang --memory-limit 64", "\"$SOLUTION\" plang eats-memory", "more than 64 MiB");
    let (ran, _) = stress("plang", "wrong-at-first.sh");
    assert!(ran.status == 1 && ran.stderr.contains("did not recur"), "{ran:?}");
}

#[test]
fn a_wrong_answer_is_shown_at_its_place() {
    let (ran, _) = stress("plang --runs 16", "wrong-at-column-251.sh");
    assert!(ran.stderr.contains("at line 1, column 251"), "{ran:?}");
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
