//! Standard output.

use std::io::{IsTerminal, Write, stdout};

use crate::input::as_file;

/// Standard output, without the search for line ends that `std` makes in all that is written.
pub fn unbuffered() -> Box<dyn Write> {
    match as_file(stdout()) {
        // A Windows console shows UTF-8 only through `std`.
        Ok(file) if !file.is_terminal() => Box::new(file),
        _ => Box::new(stdout()),
    }
}
