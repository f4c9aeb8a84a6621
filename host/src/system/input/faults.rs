//! The message for an input that is faulty, or cannot be read.

use decifra_core::{Error, Place};

use super::Input;
use super::feed::Stop;
use super::utf16::WITHOUT_BOM;
use crate::system::failure::Failure;

impl Input {
    pub fn failure(&mut self, stop: Stop) -> Failure {
        match stop {
            Stop::Fault(error) => self.fault(error),
            Stop::AfterCtrlZ(place) => self.fault_at(format!(
                "{place}: expected nothing after Ctrl-Z (0x1A), which ends the input, found more text"
            )),
            Stop::Read(error) => Failure::reading(&self.name, error),
            Stop::Write(error) => Failure::writing(error),
        }
    }

    pub fn fault(&mut self, error: Error) -> Failure {
        let fault = self.explain(error);
        self.fault_at(fault)
    }

    /// The failure for a rule of `validate` that is broken at `place`.
    pub fn violation(&mut self, place: Place, cause: &str) -> Failure {
        let is_past_first_byte = place > Place::START || self.start.first() == Some(&0);
        let cause =
            if is_past_first_byte && self.is_utf16_without_bom() { WITHOUT_BOM } else { cause };
        self.fault_at(format!("{place}: {cause}"))
    }

    /// The failure for a `fault` in the form `LINE:COLUMN: cause`.
    pub fn fault_at(&self, fault: String) -> Failure {
        let assumed =
            self.assumed.map(|format| format!(" (read as {format}, from its first words)"));
        Failure::Fault(format!("{}:{fault}{}", self.name, assumed.unwrap_or_default()))
    }

    /// The core's message for a fault, unless the real cause is that the input is UTF-16.
    pub(super) fn explain(&mut self, error: Error) -> String {
        // A fault in the very first byte is reported at once, without waiting for a second one.
        if (error.place() > Place::START || error.found().len() > 1) && self.is_utf16_without_bom()
        {
            return format!("{}: {WITHOUT_BOM}", error.place());
        }
        error.to_string()
    }
}
