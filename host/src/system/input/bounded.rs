//! A limit on an input that is kept whole. A pipe or a device may never end.

use std::io::{self, Read};

const STREAM_MIB: u64 = 256;

pub struct Bounded<R>(io::Take<R>);

impl<R: Read> Bounded<R> {
    pub fn new(input: R, is_regular_file: bool) -> Self {
        Self(input.take(if is_regular_file { u64::MAX } else { (STREAM_MIB << 20) + 1 }))
    }
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            let cause = format!("an input of more than {STREAM_MIB} MiB must be a regular file");
            return Err(io::Error::other(cause));
        }
        self.0.read(room)
    }
}
