//! A UART that follows a script, for the guide's listing with a time-out.

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};

/// Each poll takes one byte of the `script`. For `~` nothing has come, and `!` is an overrun.
#[derive(Debug)]
pub struct Scripted<W> {
    /// What is still to happen.
    pub script: &'static [u8],
    /// It gets all that is written, and `<flush>` for each flush.
    pub sender: W,
}

impl<W> ErrorType for Scripted<W> {
    type Error = ErrorKind;
}

impl<W> ReadReady for Scripted<W> {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        let is_silent = matches!(self.script, [] | [b'~', ..]);
        self.script = self.script.strip_prefix(b"~").unwrap_or(self.script);
        Ok(!is_silent)
    }
}

impl<W> Read for Scripted<W> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        room[0] = *self.script.split_off_first().expect("a read would wait for ever");
        if room[0] == b'!' { Err(ErrorKind::Other) } else { Ok(1) }
    }
}

impl<W: Write<Error = ErrorKind>> Write for Scripted<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.sender.write(bytes)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.sender.write_all(b"<flush>")
    }
}
