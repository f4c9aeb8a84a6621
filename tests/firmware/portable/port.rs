//! A port that gives any counts and errors, for programs that are only linked or weighed.

use core::hint::black_box;

use embedded_io::{ErrorKind, ErrorType, Read, Write};

pub struct Port;

impl ErrorType for Port {
    type Error = ErrorKind;
}

impl Read for Port {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(room).len()))
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(bytes).len()))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        black_box(Ok(()))
    }
}
