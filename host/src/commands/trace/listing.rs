//! What each format has, to be traced.

use std::io::{self, Write};

use decifra_core::{Event, Place};

/// Puts one format's events into words.
pub trait Listing {
    fn add(&mut self, place: Place, event: Event, output: &mut impl Write) -> io::Result<()>;

    /// Writes what was kept for a later event, which will not come.
    fn finish(&mut self, _output: &mut impl Write) -> io::Result<()> {
        Ok(())
    }
}
