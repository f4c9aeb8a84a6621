//! All of a solution's processes are measured, limited and killed, and its files are its own.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{Folder, caught, fixture, in_folder, passes, stress, wait_for, wait_until};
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
    let marker = folder.path().join("marker");
    let saved = folder.path().join("saved");
    let mut stress = Command::new("env");
    stress.args(["--default-signal", DECIFRA]).current_dir(&folder);
    stress.args("stress cube --shape random --save saved --".split(' '));
    stress.arg(fixture("scripts/crashes-twice-then-waits.sh"));
    let stress = stress.stdout(Stdio::piped()).stderr(Stdio::null());
    let stress = stress.spawn().unwrap();
    wait_for(&marker);
    kill_process(Pid::from_child(&stress), Signal::INT).unwrap();
    let ran = stress.wait_with_output().unwrap();
    let report = String::from_utf8(ran.stdout).unwrap();
    let input = fs::read_to_string(saved).unwrap();
    assert_eq!(ran.status.signal(), Some(Signal::INT.as_raw()));
    assert_eq!(output("validate", &input), "");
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

/// Waits for the end of each process whose number is in the file `pids`. Each would sleep for much
/// longer than this waits.
#[track_caller]
fn wait_for_deaths(pids: &Path) {
    let pids = fs::read_to_string(pids).unwrap();
    assert!(!pids.is_empty());
    for pid in pids.lines() {
        let status = format!("/proc/{pid}/status");
        wait_until(|| match fs::read_to_string(&status) {
            Ok(status) => status.contains("(zombie)"),
            Err(_) => true,
        });
    }
}

/// A script whose child leaves the group and sleeps. That first adds its number to `pids`, and then
/// makes the `marker`.
fn leaves_a_child(folder: &Folder) -> String {
    let pids = folder.path("pids");
    let marker = folder.path("marker");
    let child = format!("echo $$ >>{}; touch {}; exec sleep 300", pids.display(), marker.display());
    format!("setsid sh -c '{child}' & wait")
}

#[test]
fn nothing_is_left_running_after_a_time_out() {
    let folder = Folder::new();
    let (ran, _) = stress("plang --input /dev/null --time-limit 0.1", &leaves_a_child(&folder));
    assert!(ran.verdict().starts_with("time-out"), "{ran:?}");
    wait_for_deaths(&folder.path("pids"));
}

#[test]
fn nothing_is_left_running_after_a_signal() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let folder = Folder::new();
        let script = leaves_a_child(&folder);
        let mut stress = started("--default-signal", &script, &folder.path("marker"));
        kill_process(Pid::from_child(&stress), signal).unwrap();
        assert_eq!(stress.wait().unwrap().signal(), Some(signal.as_raw()));
        wait_for_deaths(&folder.path("pids"));
    }
}

/// Starts `stress` through `env`, which sets its signals, and waits for the solution's `marker`.
fn started(signals: &str, script: &str, marker: &Path) -> Child {
    let mut stress = Command::new("env");
    stress
        .args([signals, DECIFRA])
        .args("stress cube --runs 1 --time-limit 200 -- sh -c".split(' '));
    let stress = stress.arg(script).stdout(Stdio::null()).spawn().unwrap();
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
        wait_for_deaths(&folder.path("pids"));
    }
}

#[test]
fn a_solution_has_the_users_limit_on_files_and_leaves_no_core() {
    let folder = Folder::new();
    let ran = folder.shell(
        "ulimit -Sn 99; ulimit -Sc $(ulimit -Hc)
        $DECIFRA stress plang --runs 1 -- sh -c 'cat /proc/self/limits >limits; $DECIFRA'",
    );
    assert_eq!(ran.status, 0, "{ran:?}");
    let limits = folder.read("limits");
    let soft_and_hard = |name: &str| -> Vec<&str> {
        let row = limits.lines().find_map(|line| line.strip_prefix(name)).unwrap();
        row.split_whitespace().collect()
    };
    let open_files = soft_and_hard("Max open files");
    assert_eq!(open_files[0], "99");
    // A limit of 1 byte stops a core that is piped to a program too, and 0 does not.
    let core_size = soft_and_hard("Max core file size");
    let may_be_raised = core_size[1] != "0";
    assert_eq!(core_size[0], if may_be_raised { "1" } else { "0" });
}
