//! All of a solution's processes are measured, limited and killed, and its files are its own.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::{Folder, caught, fixture, in_folder, passes, stress, wait_for};
use crate::unix::shell;
use crate::{DECIFRA, output, without_hanging};

#[test]
fn time_counts_in_children_that_have_ended_or_left_the_group() {
    for script in [
        "busy-children.sh",
        "busy-orphans.sh",
        "timeout 60 sh -c 'while :; do :; done'",
        "$SOLUTION plang disowns-children",
    ] {
        let (ran, _) = stress("plang --input /dev/null --time-limit 0.2", script);
        assert!(ran.status == 1 && ran.stderr.contains("of processor time"), "{ran:?}");
    }
}

#[test]
fn shared_memory_counts_once() {
    passes("plang --runs 1 --memory-limit 150", "\"$SOLUTION\" plang shares-memory");
}

#[test]
fn a_large_input_is_not_counted_as_the_solutions_memory() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("large.in");
    fs::write(&input, "pn".repeat(12 << 20) + "\n").unwrap();
    let arguments = format!("plang --input {} --memory-limit 16", input.display());
    passes(&arguments, "$DECIFRA");
    let (ran, saved) = stress(&arguments, "\"$SOLUTION\" plang briefly-large");
    assert!(
        ran.stderr.contains("more than 16 MiB") && ran.stdout.contains("not shrunk"),
        "{ran:?}"
    );
    assert_eq!(saved.len() as u64, input.metadata().unwrap().len());
}

#[test]
fn threads_start_and_recursion_is_deep_under_any_limit() {
    for fault in ["on-a-thread", "deep-stack"] {
        passes("plang --runs 1 --memory-limit 4000000", &format!("\"$SOLUTION\" plang {fault}"));
    }
}

#[test]
fn a_dozen_threads_start_under_a_limit_on_addresses() {
    let ran = in_folder(
        "ulimit -v 4000000; $DECIFRA stress plang --runs 1 -- $SOLUTION plang on-twelve-threads",
    );
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
fn a_solution_cannot_change_its_input() {
    passes("cube --runs 2", "echo debug >&0; \"$DECIFRA\"");
    caught("cube", "echo junk >/dev/stdin; echo wrong", "wrong answer");
}

#[test]
fn an_ignored_sigchld_changes_nothing() {
    let ran = shell("/", "env --ignore-signal=CHLD \"$0\" stress cube --runs 2 -- \"$0\"");
    assert_eq!((ran.status, &ran.stderr[..]), (0, ""));
}

#[test]
fn a_full_temporary_folder_is_not_the_solutions_fault() {
    // A limit on the size of files stands in for the disk.
    let script = "trap '' XFSZ; ulimit -f 4; \"$0\" stress plang --runs 1 -- sh -c 'seq 9999; :'";
    let ran = shell("/", script);
    assert!(ran.status == 2 && ran.stderr.contains("cannot use a temporary file"), "{ran:?}");
}

#[test]
fn an_endless_input_is_refused() {
    let ran = shell("/", "\"$0\" stress vm --input /dev/zero -- cat");
    assert!(ran.status == 2 && ran.stderr.starts_with("decifra: /dev/zero:1:1: "), "{ran:?}");
    let ran =
        shell("/", "(echo 2 0; cat /dev/zero | tr '\\0' 7) | \"$0\" stress vm --input - -- cat");
    assert!(ran.status == 2 && ran.stderr.contains("more than 256 MiB"), "{ran:?}");
}

#[test]
fn ctrl_c_while_shrinking_reports_and_saves_and_then_kills() {
    let folder = tempfile::tempdir().unwrap();
    let (marker, saved) = (folder.path().join("marker"), folder.path().join("saved"));
    let mut stress = Command::new("env");
    stress.args(["--default-signal", DECIFRA]).current_dir(&folder);
    stress.args("stress cube --shape random --save saved --".split(' '));
    stress.arg(fixture("scripts/crashes-twice-then-waits.sh"));
    let stress = stress.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null());
    let stress = stress.spawn().unwrap();
    wait_for(&marker);
    kill_process(Pid::from_child(&stress), Signal::INT).unwrap();
    let ran = stress.wait_with_output().unwrap();
    let (report, input) =
        (String::from_utf8(ran.stdout).unwrap(), fs::read_to_string(saved).unwrap());
    assert_eq!((ran.status.signal(), output("validate", &input)), (Some(2), String::new()));
    assert!(report.contains("Verdict: crash\nShrinking was cut short"), "{report}");
    assert!(report.contains(&input), "{report}");
}

#[test]
fn a_signal_ends_the_wait_for_an_input() {
    let folder = Folder::new();
    folder.put_source("a.c", "right.c");
    let mut stress = folder.command("stress plang a.c --input -").spawn().unwrap();
    // The pipe cannot hold this much, so the write returns only once the command is reading.
    let mut input = stress.stdin.take().unwrap();
    input.write_all("pa\n".repeat(1 << 20).as_bytes()).unwrap();
    kill_process(Pid::from_child(&stress), Signal::TERM).unwrap();
    assert_eq!(without_hanging(move || stress.wait().unwrap()).signal(), Some(15));
}

/// Whether a process that was told to touch `marker` again and again has stopped.
fn has_stopped(marker: &Path) -> bool {
    thread::sleep(Duration::from_millis(200));
    fs::remove_file(marker).unwrap();
    thread::sleep(Duration::from_millis(300));
    !marker.exists()
}

#[test]
fn nothing_is_left_running() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("marker");
    let script =
        format!("setsid sh -c \"while sleep 0.05; do touch '{}'; done\" & wait", marker.display());
    assert_eq!(caught("plang --time-limit 0.1", &script, "time-out").len(), 3);
    assert!(has_stopped(&marker));

    for (signal, number) in
        [(Signal::INT, 2), (Signal::TERM, 15), (Signal::HUP, 1), (Signal::KILL, 9)]
    {
        let mut stress = started("--default-signal", &script, &marker);
        kill_process(Pid::from_child(&stress), signal).unwrap();
        assert_eq!(stress.wait().unwrap().signal(), Some(number));
        assert!(has_stopped(&marker));
    }
}

/// Starts `stress` through `env`, which sets its signals, and waits for the solution's `marker`.
fn started(signals: &str, script: &str, marker: &Path) -> std::process::Child {
    let mut stress = Command::new("env");
    stress.args([signals, DECIFRA]).args("stress cube --runs 1 --time-limit 1 -- sh -c".split(' '));
    let stress = stress.arg(script).stdout(std::process::Stdio::null()).spawn().unwrap();
    wait_for(marker);
    stress
}

#[test]
fn nohup_changes_no_verdict() {
    let folder = tempfile::tempdir().unwrap();
    let marker = folder.path().join("marker");
    // A second run would find the marker, and fail.
    let script = format!("mkdir '{}' && sleep 1 && '{DECIFRA}'", marker.display());
    let mut stress = started("--ignore-signal=HUP", &script, &marker);
    kill_process(Pid::from_child(&stress), Signal::HUP).unwrap();
    assert!(stress.wait().unwrap().success());
}

#[test]
fn a_suspended_supervisor_does_not_count_that_time_as_waiting() {
    // That is longer than the 1.4 s for which the solution may wait.
    passes("cube --runs 1 --time-limit 0.2", "exec suspends-supervisor.sh");
}

#[test]
fn a_killed_supervisor_takes_the_solution_with_it_and_is_named() {
    for signal in ["KILL", "TERM"] {
        let folder = Folder::new();
        let ran = folder.run(&format!("stress plang -- kills-supervisor.sh {signal}"));
        assert!(ran.status == 2 && ran.stderr.contains("supervises the solution"), "{ran:?}");
        assert!(has_stopped(&folder.path("marker")));
    }
}

#[test]
fn a_solution_has_the_users_limit_on_files_and_leaves_no_core() {
    // A limit of 1 byte stops a core that is piped to a program too, and 0 does not.
    let ran = in_folder(
        "ulimit -Sn 99; ulimit -Sc $(ulimit -Hc); $DECIFRA stress plang --runs 2 -- sh -c \
            'cat /proc/self/limits >>limits; sleep 0.1; $DECIFRA' >&2
        awk '/open files/ { print $4 } /core file/ { print $5 == ($6 != 0) }' limits | xargs",
    );
    assert_eq!(ran.stdout, "1 99 1 99\n");
}
