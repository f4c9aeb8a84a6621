//! The one error of the boards' serial lines.

use core::fmt;

use embedded_io::ErrorKind;

/// Received bytes were lost, because they came faster than they were read.
#[derive(Clone, Copy, Debug, defmt::Format)]
pub struct Overrun;

impl Overrun {
    /// Turns a UART's overrun flag into an error. No emulator sets that flag, so in the tests' own
    /// images the byte 0xFF stands for it.
    pub fn check(flag: bool, received: &[u8]) -> Result<(), Self> {
        let planted = cfg!(feature = "planted-overrun") && received.contains(&0xFF);
        if flag || planted { Err(Self) } else { Ok(()) }
    }
}

impl embedded_io::Error for Overrun {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Other
    }
}

impl core::error::Error for Overrun {}

impl fmt::Display for Overrun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("received bytes were lost")
    }
}
