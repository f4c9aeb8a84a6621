//! What an input is taken for, and the message if it is faulty or cannot be read.

use std::io::Read;
use std::path::Path;

use decifra_core::{Error, Format, Place, Told};

use super::feed::FeedError;
use crate::system::{Failure, InputFile, Result};

const UTF_16_WITHOUT_BOM: &str =
    "this looks like UTF-16 without a byte order mark; save it as UTF-8";
const TEXT_AFTER_CTRL_Z: &str =
    "expected nothing after Ctrl-Z (0x1A), which ends the input, found more text";

pub struct Input {
    pub file: InputFile,
    /// The format that its first words showed, if none was named.
    detected: Option<Format>,
}

impl Input {
    pub fn new(file: InputFile) -> Self {
        Self { file, detected: None }
    }

    pub fn open(path: &Path) -> Result<Self> {
        InputFile::open(path).map(Self::new)
    }

    /// The `named` format, or else the one that the first words show. Mere whitespace has none.
    pub fn format(&mut self, named: Option<Format>) -> Result<Option<Format>> {
        if named.is_some() {
            return Ok(named);
        }
        let told = self.file.peek(|start, has_ended| match Format::tell(start, has_ended) {
            Ok(Told::NeedsInput) => None,
            told => Some(told),
        })?;
        match told {
            Ok(Told::Format(format)) => self.detected = Some(format),
            Ok(Told::Blank | Told::NeedsInput) => {}
            Err(error) => {
                let fault = self.explain(error) + " (or name the format: vm, plang or cube)";
                return Err(self.with_name(fault));
            }
        }
        Ok(self.detected)
    }

    pub fn failure(&mut self, error: FeedError) -> Failure {
        match error {
            FeedError::Fault(error) => self.fault(error),
            FeedError::AfterCtrlZ(place) => self.fault_at(place, TEXT_AFTER_CTRL_Z),
            FeedError::Read(error) => self.file.read_failure(error),
            FeedError::Write(error) => Failure::writing(error),
        }
    }

    /// The failure for a fault that the core has found.
    pub fn fault(&mut self, error: Error) -> Failure {
        let fault = self.explain(error);
        self.with_name(fault)
    }

    /// The failure for a fault that the command has found.
    pub fn fault_at(&self, place: Place, cause: &str) -> Failure {
        self.with_name(format!("{place}: {cause}"))
    }

    /// As `fault_at`, unless the real cause is that the input is UTF-16.
    pub fn layout_fault_at(&mut self, place: Place, cause: &str) -> Failure {
        // A fault in the very first byte is reported without waiting for more, unless that is a NUL.
        let may_read_more = place > Place::START || self.file.start().first() == Some(&0);
        if may_read_more && self.is_utf16_without_bom() {
            return self.fault_at(place, UTF_16_WITHOUT_BOM);
        }
        self.fault_at(place, cause)
    }

    /// The failure for a `fault` in the form `LINE:COLUMN: cause`.
    fn with_name(&self, fault: String) -> Failure {
        let name = &self.file.name;
        Failure::FaultyInput(match self.detected {
            Some(format) => format!("{name}:{fault} (read as {format}, from its first words)"),
            None => format!("{name}:{fault}"),
        })
    }

    /// The core's message for a fault, unless the real cause is that the input is UTF-16.
    fn explain(&mut self, error: Error) -> String {
        // A fault in the very first byte is reported at once, without waiting for a second one.
        let may_read_more = error.place() > Place::START || error.found().len() > 1;
        if may_read_more && self.is_utf16_without_bom() {
            return format!("{}: {UTF_16_WITHOUT_BOM}", error.place());
        }
        error.to_string()
    }

    /// Returns true if the input starts with two ASCII characters that each have a NUL beside them.
    /// It reads more only while that is still possible, so any size of read gives the same answer.
    fn is_utf16_without_bom(&mut self) -> bool {
        while could_be_utf16(self.file.start()) {
            if self.file.start().len() == InputFile::START {
                return true;
            }
            if !matches!(self.file.read(&mut [0]), Ok(1)) {
                return false;
            }
        }
        false
    }
}

/// Returns true if every second byte is a NUL, and the others are ASCII.
fn could_be_utf16(start: &[u8]) -> bool {
    let has_nuls_from = |first_nul: usize| {
        start.iter().enumerate().all(|(index, &byte)| {
            if index % 2 == first_nul { byte == 0 } else { byte != 0 && byte.is_ascii() }
        })
    };
    // Telnet ends each line with CR NUL.
    let is_telnet = matches!(start, [b'\r', 0, next, ..] if *next != b'\n');
    (has_nuls_from(0) || has_nuls_from(1)) && !is_telnet
}
