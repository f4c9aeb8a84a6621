//! UTF-16, as PowerShell and Notepad save it.

use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Input;
use crate::system::failure::Failure;

pub const WITHOUT_BOM: &str = "this looks like UTF-16 without a byte order mark; save it as UTF-8";

/// Two characters of UTF-16.
pub const START: usize = 4;

impl Input {
    /// The encoding, if the input starts with the byte order mark of UTF-16.
    pub fn utf16_bom(&mut self) -> Result<Option<&'static Encoding>, Failure> {
        let start = self.peek(|start, ended| {
            let may_become_a_mark = matches!(start, [] | [0xFF | 0xFE]) && !ended;
            (!may_become_a_mark).then(|| start.to_vec())
        })?;
        Ok(match start[..] {
            [0xFF, 0xFE, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] => Some(UTF_16BE),
            _ => None,
        })
    }

    /// Returns true if the input starts with two ASCII characters that each have a NUL beside
    /// them. It reads more only while that is still possible, and gives the same answer for any
    /// size of read.
    pub(super) fn is_utf16_without_bom(&mut self) -> bool {
        while self.start.len() < START && could_be_utf16(&self.start) {
            if !matches!(self.read(&mut [0]), Ok(1)) {
                return false;
            }
        }
        could_be_utf16(&self.start)
    }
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
