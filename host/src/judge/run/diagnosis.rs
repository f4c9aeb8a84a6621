//! The likely reason why a command will not start.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use os_display::Quotable;

use crate::judge::language::Language;
use crate::system::{Failure, Result};

/// Refuses a script with CRLF. Through `/usr/bin/env` it would start, and look like a crash.
pub fn check_script(program: &OsStr) -> Result<()> {
    let is_path = Path::new(program).components().count() > 1;
    let line = first_line(program.as_ref());
    if cfg!(unix) && is_path && line.starts_with("#!") && line.ends_with('\r') {
        let cause = "its #! line ends in CRLF; save it with LF line ends";
        return Err(Failure::Trouble(format!("cannot run {}: {cause}", program.display())));
    }
    Ok(())
}

/// Adds the likely reason to the system's error.
pub fn cannot_run(program: &OsStr, error: io::Error) -> Failure {
    let mut message = format!("cannot run {}: {error}", program.display());
    if let Some(reason) = likely_reason(program.as_ref(), error.kind()) {
        message += &format!("; {reason}");
    }
    Failure::Trouble(message)
}

fn likely_reason(path: &Path, error: ErrorKind) -> Option<String> {
    let name = path.maybe_quote();
    if !path.is_file() {
        let is_whole_command = path.to_str()?.contains(' ');
        return is_whole_command
            .then(|| format!("leave out the quotes, as in: -- {}", path.display()));
    }
    let first_line = first_line(path);
    let interpreter = first_line.strip_prefix("#!");
    let is_source_we_build = Language::of(path).is_some();
    let is_other_source = path.extension().is_some_and(|it| it == "go" || it == "pas");
    let is_binary = first_line.contains('\0');
    if is_other_source {
        Some("this is a source file: compile it, and name the program".into())
    } else if is_source_we_build && (interpreter.is_none() || cfg!(windows)) {
        Some(format!("this is a source file: put {name} in place of -- and the command"))
    } else if error == ErrorKind::NotFound && path.components().count() == 1 {
        let path = Path::new(".").join(path);
        Some(format!("for the file in this folder, write {}", path.maybe_quote()))
    } else if error == ErrorKind::PermissionDenied {
        Some(format!("make it executable: chmod +x {name}"))
    } else if let Some(interpreter) = interpreter {
        Some(format!("is its interpreter, {interpreter}, installed?"))
    } else if is_binary {
        None
    } else {
        Some(
            "a script needs a first line such as #!/bin/sh, or its interpreter named before it"
                .into(),
        )
    }
}

fn first_line(path: &Path) -> String {
    let mut start = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    }
    String::from_utf8_lossy(&start).split('\n').next().unwrap_or_default().into()
}
