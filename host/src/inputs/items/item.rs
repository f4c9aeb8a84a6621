//! What the items of all formats can do.

use std::io::{self, Read, Write};

use decifra_core::{Event, Events, Format, Progress, cube::Walk};

use crate::decode::{FeedError, ParsedBlock, feed};

/// The smallest part of an input of one format.
pub trait Item: Copy + PartialEq {
    const FORMAT: Format;

    /// What it adds to an input's `--size`.
    fn size(self) -> u64;

    /// Writes any list of items. The text need not be a valid input.
    fn write(items: impl Iterator<Item = Self> + Clone, output: &mut impl Write) -> io::Result<()>;

    /// The item that an event of the format stands for, if any.
    fn of(event: Event) -> Option<Self>;

    /// Gives `take` each item of an input that is known to have no fault.
    fn read(input: impl Read, mut take: impl FnMut(Self) -> io::Result<()>) -> io::Result<()> {
        let mut events = Events::new(Self::FORMAT, Walk::default());
        let fed = feed(input, false, |block| {
            let Progress { read, status, .. } =
                events.read(block, |_, event| match Self::of(event) {
                    Some(item) => take(item),
                    None => Ok(()),
                })?;
            Ok(ParsedBlock { read, status, format_has_ended: false })
        });
        fed.map_err(FeedError::into_io_error)
    }
}
