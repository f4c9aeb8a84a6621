//! The core's `CleanBytes`, on a reader that may fail.

use std::io::{self, BufReader, Bytes, Read};

use decifra_core::{CleanBytes, Place};

/// The bytes of `input` as every decoder sees them, each with its place, and then any error.
pub fn clean_bytes(input: impl Read) -> impl Iterator<Item = io::Result<(Place, u8)>> {
    let bytes = UntilError { bytes: BufReader::new(input).bytes(), error: None };
    ThenError(Some(CleanBytes::new(bytes)))
}

/// The core takes only plain bytes. So a failed read ends them, and its error is kept.
struct UntilError<R> {
    bytes: Bytes<BufReader<R>>,
    error: Option<io::Error>,
}

impl<R: Read> Iterator for UntilError<R> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        match self.bytes.next()? {
            Ok(byte) => Some(byte),
            Err(error) => {
                self.error = Some(error);
                None
            }
        }
    }
}

/// Gives the error that was kept, after the last clean byte.
struct ThenError<R>(Option<CleanBytes<UntilError<R>>>);

impl<R: Read> Iterator for ThenError<R> {
    type Item = io::Result<(Place, u8)>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(byte) = self.0.as_mut()?.next() {
            return Some(Ok(byte));
        }
        let error = self.0.take()?.into_inner().error?;
        Some(Err(error))
    }
}
