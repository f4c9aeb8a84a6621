//! What an input is taken for, and the message if it is faulty or cannot be read.

use decifra_core::{Error, Format, Place, Told};

use super::feed::FeedError;
use super::file::Input;
use super::utf16::{WITHOUT_BOM, lacks_bom};
use crate::system::failure::{Failure, Result};

impl Input {
    /// The `named` format, or else the one that the first words show. Mere whitespace has none.
    pub fn format(&mut self, named: Option<Format>) -> Result<Option<Format>> {
        if named.is_some() {
            return Ok(named);
        }
        let tell = |start: &[u8], ended| {
            Some(Format::tell(start, ended)).filter(|it| *it != Ok(Told::NeedsInput))
        };
        match self.peek(tell)? {
            Ok(Told::Format(format)) => self.assumed = Some(format),
            Ok(Told::Blank | Told::NeedsInput) => {}
            Err(error) => {
                let fault = self.explain(error) + " (or name the format: vm, plang or cube)";
                return Err(self.fault_at(fault));
            }
        }
        Ok(self.assumed)
    }

    pub fn failure(&mut self, stop: FeedError) -> Failure {
        match stop {
            FeedError::Fault(error) => self.fault(error),
            FeedError::AfterCtrlZ(place) => self.fault_at(format!(
                "{place}: expected nothing after Ctrl-Z (0x1A), which ends the input, found more text"
            )),
            FeedError::Read(error) => Failure::reading(&self.name, error),
            FeedError::Write(error) => Failure::writing(error),
        }
    }

    pub fn read_failure(&self, error: std::io::Error) -> Failure {
        Failure::reading(&self.name, error)
    }

    pub fn fault(&mut self, error: Error) -> Failure {
        let fault = self.explain(error);
        self.fault_at(fault)
    }

    /// The failure for a rule of `validate` that is broken at `place`.
    pub fn violation(&mut self, place: Place, cause: &str) -> Failure {
        let is_past_first_byte = place > Place::START || self.start.first() == Some(&0);
        let cause = if is_past_first_byte && lacks_bom(self) { WITHOUT_BOM } else { cause };
        self.fault_at(format!("{place}: {cause}"))
    }

    /// The failure for a `fault` in the form `LINE:COLUMN: cause`.
    pub fn fault_at(&self, fault: String) -> Failure {
        let assumed =
            self.assumed.map(|format| format!(" (read as {format}, from its first words)"));
        Failure::Fault(format!("{}:{fault}{}", self.name, assumed.unwrap_or_default()))
    }

    /// The core's message for a fault, unless the real cause is that the input is UTF-16.
    fn explain(&mut self, error: Error) -> String {
        // A fault in the very first byte is reported at once, without waiting for a second one.
        if (error.place() > Place::START || error.found().len() > 1) && lacks_bom(self) {
            return format!("{}: {WITHOUT_BOM}", error.place());
        }
        error.to_string()
    }
}
