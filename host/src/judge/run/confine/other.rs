//! Away from Linux, we know of no way to confine a program that needs no rights.

use std::ffi::OsString;
use std::fs::File;
use std::io;

pub fn can_confine_writes() -> bool {
    false
}

pub fn confined<T>(
    _folders: &[OsString],
    _files: [&File; 2],
    spawn: impl FnOnce() -> io::Result<T>,
) -> io::Result<T> {
    spawn()
}
