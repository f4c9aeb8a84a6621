//! A command that will not start.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::{command, feed};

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
            write.args(["-c", "printf %s \"$1\" >$0", program, text]).current_dir(&folder);
            assert!(write.status().unwrap().success());
            let permissions = PermissionsExt::from_mode(mode);
            fs::set_permissions(folder.path().join(program), permissions).unwrap();
        }
        let ran = feed(command("stress vm --").arg(program).current_dir(&folder), "");
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{ran:?}");
    }
}
