//! Recognises UTF-16 that has no byte order mark.

use std::io::Read;

use super::file::{Input, START};

pub const WITHOUT_BOM: &str = "this looks like UTF-16 without a byte order mark; save it as UTF-8";

/// Returns true if the input starts with two ASCII characters that each have a NUL beside them. It
/// reads more only while that is still possible, and gives the same answer for any size of read.
pub fn lacks_bom(input: &mut Input) -> bool {
    while input.start.len() < START && could_be_utf16(&input.start) {
        if !matches!(input.read(&mut [0]), Ok(1)) {
            return false;
        }
    }
    could_be_utf16(&input.start)
}

/// Returns true if every second byte is a NUL, and the others are ASCII.
fn could_be_utf16(start: &[u8]) -> bool {
    let has_nul_in_turn = |first_nul: usize| {
        let fits =
            |(at, &byte): (usize, &u8)| byte.is_ascii() && (byte == 0) == (at % 2 == first_nul);
        start.iter().enumerate().all(fits)
    };
    // Telnet ends each line with CR NUL.
    let is_telnet = matches!(start, [b'\r', 0, next, ..] if *next != b'\n');
    (has_nul_in_turn(0) || has_nul_in_turn(1)) && !is_telnet
}
