//! The command on Unix's devices, sockets, terminals and links.

use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::{DECIFRA, Ran, command, feed, output, run, without_hanging};

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_status_2() {
    for (arguments, input) in [
        ("vm", "1 0 0"),
        ("trace", "1 0 0"),
        ("encode plang", "a"),
        ("gen cube", ""),
        ("--help", ""),
        ("completions zsh", ""),
    ] {
        let mut child =
            command(arguments).stdout(File::create("/dev/full").unwrap()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let ran = child.wait_with_output().unwrap();
        assert_eq!(ran.status.code(), Some(2), "{arguments}");
        assert!(ran.stderr.starts_with(b"decifra: cannot write the output: No space left"));
    }
}

#[test]
fn endless_junk_is_refused() {
    for arguments in ["vm", "cube", "", "trace", "validate plang", "encode vm"] {
        let ran = without_hanging(move || {
            command(arguments).stdin(File::open("/dev/zero").unwrap()).output().unwrap()
        });
        assert!(
            ran.status.code() == Some(1) && ran.stderr.starts_with(b"decifra: <stdin>:1:1: "),
            "{ran:?}"
        );
    }
}

#[test]
fn a_stack_of_256_kib_is_enough() {
    for format in ["vm", "plang", "cube"] {
        let input = output(&format!("gen {format} --size 30000"), "");
        let mut small = Command::new("sh");
        small.args(["-c", "ulimit -s 256 && exec \"$0\"", DECIFRA]);
        small.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        assert_eq!(feed(&mut small, &input), run(format, &input));
    }
}

#[test]
fn non_blocking_streams_are_waited_for() {
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    theirs.set_nonblocking(true).unwrap();
    let (stdin, stdout) = (OwnedFd::from(theirs.try_clone().unwrap()), OwnedFd::from(theirs));
    let mut child = command("cube").stdin(stdin).stdout(stdout).spawn().unwrap();
    // The input is late, and the output is far more than a socket holds.
    let input = format!("1 N 30000 {}", "1 ".repeat(30_000));
    for part in [&input[..5], &input[5..]] {
        thread::sleep(Duration::from_millis(300));
        ours.write_all(part.as_bytes()).unwrap();
    }
    ours.shutdown(Shutdown::Write).unwrap();
    thread::sleep(Duration::from_millis(300));
    let mut printed = String::new();
    ours.read_to_string(&mut printed).unwrap();
    assert!(child.wait().unwrap().success() && printed == output("cube", input));
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_read_is_not_the_end_of_the_input() {
    for (arguments, input, printed) in [
        ("encode vm", "\nHALF", "1\n0\n"),
        ("encode plang", "a", "pn"),
        ("trace", "1 0 3 42 12", "message 1\nHALT\nmessage 2\n"),
        ("vm", "3 42 12", "MENSAGEM: ["),
        ("validate", "pa\n", ""),
    ] {
        // A socket that is closed with bytes unread resets the connection.
        let (mut ours, mut theirs) = UnixStream::pair().unwrap();
        ours.write_all(input.as_bytes()).and_then(|()| theirs.write_all(b"unread")).unwrap();
        drop(ours);
        let ran = command(arguments).stdin(OwnedFd::from(theirs)).output().unwrap();
        assert_eq!((ran.status.code(), &ran.stdout[..]), (Some(2), printed.as_bytes()), "{ran:?}");
    }
}

/// A new pseudo-terminal: its far end, and its path.
pub fn terminal() -> (File, String) {
    let far_end = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&far_end).and_then(|()| unlockpt(&far_end)).unwrap();
    let path = ptsname(&far_end, []).unwrap().into_string().unwrap();
    (far_end.into(), path)
}

/// Runs the command at a terminal where these `keys` are pressed, and no others.
fn typing(arguments: &str, keys: &str) -> Ran {
    let (mut keyboard, path) = terminal();
    let child = command(arguments).stdin(File::open(path).unwrap()).spawn().unwrap();
    keyboard.write_all(keys.as_bytes()).unwrap();
    without_hanging(move || child.wait_with_output().unwrap().into())
}

#[test]
fn one_ctrl_d_ends_the_input_at_a_terminal() {
    for arguments in ["validate", "validate vm", "plang", "trace plang"] {
        assert_eq!(typing(arguments, "1\n0\n0\n\x04").status, 0);
    }
}

#[test]
fn at_a_terminal_the_formats_end_ends_the_run() {
    for arguments in ["vm", "-", "trace"] {
        assert_eq!(typing(arguments, "1\n0\n0\n").status, 0);
        assert_eq!(typing(arguments, "1\n0\n0 7\n").status, 1);
    }
    assert_eq!(typing("cube", "1 N 1\n1\n").status, 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_line_that_the_terminal_cuts_is_a_fault() {
    let keys = |pairs| format!("pn\n{}\n\x04", "pn".repeat(pairs));
    for arguments in ["plang", "-", "trace", "validate", "encode plang"] {
        assert_eq!(typing(arguments, &keys(2047)).status, 0, "{arguments}");
        let Ran { status, stderr, .. } = typing(arguments, &keys(2100));
        assert!(status == 1 && stderr.starts_with("decifra: <stdin>:2:4096: "), "{stderr}");
        assert!(stderr.ends_with("put this input in a file\n"));
    }
    assert_eq!(typing("plang", &keys(2100)).stdout, format!("a\n{}", "a".repeat(2047)));
}

pub fn shell(folder: impl AsRef<Path>, script: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, DECIFRA]).current_dir(&folder);
    feed(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn a_failed_or_interrupted_write_leaves_the_old_file() {
    for script in [
        "trap '' XFSZ; ulimit -f 8; \"$0\" gen vm --size 99999 -o a.in",
        "\"$0\" gen vm --size 99999999999 -o a.in & sleep 1; kill -KILL $!; wait $!",
        "\"$0\" stress vm --save a.in -- sleep 9 & sleep 1; kill -TERM $!; wait $!",
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.in"), "old").unwrap();
        assert_ne!(shell(&folder, script).status, 0);
        assert_eq!(fs::read_to_string(folder.path().join("a.in")).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{script}");
    }
}

#[test]
fn links_devices_and_permissions_are_kept() {
    let (folder, input) = (tempfile::tempdir().unwrap(), output("gen cube", ""));
    let path = |name| folder.path().join(name);
    fs::write(path("private"), "old").and_then(|()| fs::write(path("hard"), "old")).unwrap();
    fs::set_permissions(path("private"), Permissions::from_mode(0o600)).unwrap();
    symlink("private", path("soft")).and_then(|()| symlink("new", path("dangling"))).unwrap();
    fs::hard_link(path("hard"), path("twin")).unwrap();
    let script = "for name in soft dangling twin /dev/null; do \"$0\" gen cube -o $name; done
        echo old >log; \"$0\" gen cube -o /dev/stdout >>log";
    assert_eq!(shell(&folder, script).stderr, "");
    for name in ["private", "new", "hard"] {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), input, "{name}");
    }
    assert_eq!(fs::read_to_string(path("log")).unwrap(), format!("old\n{input}"));
    assert!(path("soft").is_symlink() && path("dangling").is_symlink());
    assert_eq!(fs::metadata(path("private")).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_with_two_links_is_overwritten_by_longer_and_shorter_text() {
    let folder = tempfile::tempdir().unwrap();
    for size in [100, 5, 50] {
        let script = format!("touch a; ln -f a b; \"$0\" gen cube --size {size} -o a; cat b");
        assert_eq!(shell(&folder, &script).stdout, output(&format!("gen cube --size {size}"), ""));
    }
}

#[test]
fn a_replaced_file_keeps_its_owner() {
    let folder = tempfile::tempdir().unwrap();
    // Only root can give a file away. For anyone else, the owner to keep is they themselves.
    let path = folder.path().join("a");
    shell(&folder, "touch a; chown 12:34 a");
    let old = path.metadata().unwrap();
    assert_eq!(shell(&folder, "\"$0\" gen cube -o a").status, 0);
    let new = path.metadata().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), output("gen cube", ""));
    assert_ne!(new.ino(), old.ino(), "it was overwritten, not replaced");
    assert_eq!((new.uid(), new.gid()), (old.uid(), old.gid()));
}

#[test]
fn a_wrong_call_is_explained_safely() {
    assert!(run("stres vm --runs 3", "").stderr.contains("did you mean stress?"));
    assert!(run("vm.in", "").stderr.contains("cannot read vm.in"));
    assert!(run("vm na\u{303}o", "").stderr.contains("cannot read na\u{303}o"));
    let message = run("gen \x1b]0;x\x07", "").stderr;
    assert!(message.contains("\\u{1b}]0;x\\u{7}"), "{message}");
    let help = feed(command("stress --help").env("COLUMNS", "60"), "").stdout;
    assert!(help.lines().all(|line| line.len() <= 60), "{help}");
}

#[test]
fn control_characters_in_a_name_are_escaped() {
    for (before, after) in [("vm", ""), ("gen vm -o", ""), ("stress vm --input", "-- cat")] {
        let mut command = command(before);
        let message = feed(command.arg("no/\x1b[2J\n").args(after.split_whitespace()), "").stderr;
        assert!(message.contains("no/\\u{1b}[2J\\n"), "{message}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_is_written_only_once() {
    // A process's counts include those of the children that it has waited for.
    let script = "\"$0\" gen vm --size 999999 -o a; wc -c <a; sed -n 's/wchar: //p' /proc/$$/io";
    let counts = shell(tempfile::tempdir().unwrap(), script).stdout;
    let counts: Vec<u64> = counts.lines().map(|count| count.parse().unwrap()).collect();
    assert!((counts[0]..counts[0] * 3 / 2).contains(&counts[1]), "{counts:?}");
}
