//! A file or standard input, as UTF-8.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind, Read, stdin};
use std::mem;
use std::path::Path;

use decifra_core::{Error, Format, Told};
use encoding_rs_io::DecodeReaderBytes;

use crate::failure::Failure;

pub struct Input {
    pub name: String,
    /// Whether reading on can never mean waiting.
    pub is_regular_file: bool,
    reader: Box<dyn Read>,
    /// The first two bytes, as far as they have been read.
    start: Vec<u8>,
}

impl Input {
    /// Opens `path`, or standard input for `-`, as it is.
    pub fn raw(path: &Path) -> Result<Self, Failure> {
        let is_regular = |file: &File| file.metadata().is_ok_and(|it| it.is_file());
        let (name, is_regular_file, reader): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            ("<stdin>".into(), as_file(stdin()).is_ok_and(|file| is_regular(&file)), Box::new(stdin()))
        } else {
            let file = File::open(path).map_err(|error| Failure::reading(path.display(), error))?;
            (path.display().to_string(), is_regular(&file), Box::new(file))
        };
        Ok(Self { name, is_regular_file, reader, start: Vec::new() })
    }

    /// Opens it as text, which may be UTF-16 with a byte order mark.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let mut input = Self::raw(path)?;
        // The library would wait for three bytes, and "0\n" on a live pipe is a whole input.
        let is_utf16 = input.peek(|start, ended| match start {
            [] | [0xFF | 0xFE] if !ended => None,
            _ => Some(matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])),
        })?;
        if is_utf16 {
            input.reader = Box::new(DecodeReaderBytes::new(input.reader));
        }
        Ok(input)
    }

    /// Tells the format from the first words. Blank input has none.
    pub fn tell(&mut self) -> Result<Option<Format>, Failure> {
        let told = self.peek(|start, ended| match Format::tell(start, ended) {
            Ok(Told::NeedsInput) => None,
            Ok(Told::Blank) => Some(Ok(None)),
            Ok(Told::Format(format)) => Some(Ok(Some(format))),
            Err(error) => Some(Err(error)),
        })?;
        told.map_err(|error| self.fault(error, " (to name the format, put vm, plang or cube before the file)"))
    }

    /// Reads only until `judge` has an answer, then puts all that it read back.
    fn peek<T>(&mut self, judge: impl Fn(&[u8], bool) -> Option<T>) -> Result<T, Failure> {
        let (mut seen, mut ended) = (Vec::new(), false);
        let answer = loop {
            if let Some(answer) = judge(&seen, ended) {
                break answer;
            }
            let mut more = [0; Format::LOOKAHEAD];
            match self.reader.read(&mut more) {
                Ok(count) => (_, ended) = (seen.extend(&more[..count]), count == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Failure::reading(&self.name, error)),
            }
        };
        self.start = seen.iter().copied().take(2).collect();
        // A terminal says only once that its input has ended.
        let rest = mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(seen).chain(if ended { Box::new(io::empty()) } else { rest }));
        Ok(answer)
    }

    /// The failure for a fault in this input.
    pub fn fault(&self, error: Error, note: impl Display) -> Failure {
        let name = &self.name;
        Failure::Fault(format!("{name}:{error}{note}"))
    }
}

impl Read for Input {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.reader.read(room)
    }
}

/// A standard stream as a file, without the buffer that `std` puts around it.
#[cfg(unix)]
pub fn as_file(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn as_file(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
