//! A file or standard input, as UTF-8.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, stdin};
use std::mem;
use std::path::Path;

use decifra_core::Format;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::terminal::{Terminal, cuts_lines};
use crate::system::failure::{Failure, Result};
use crate::system::streams::{Blocking, as_file, is_regular, is_standard_output};
use crate::system::visible::visible;

/// How many of the first bytes are kept. They are two characters of UTF-16.
pub const START: usize = 4;
/// The most that is kept of a pipe or a device, which may never end.
const STREAM_MIB: u64 = 256;

pub struct Input {
    pub name: String,
    /// It is set if the input is a regular file, whose reads never have to wait.
    regular_file: Option<File>,
    is_terminal: bool,
    reader: Box<dyn Read>,
    /// Reading fails once this many more bytes have come.
    limit: u64,
    /// The first `START` bytes, as far as they have been read.
    pub(super) start: Vec<u8>,
    /// The format that was detected, if none was named.
    pub(super) assumed: Option<Format>,
}

impl Input {
    /// Opens `path`, or standard input for `-`, without converting UTF-16.
    pub fn raw(path: &Path) -> Result<Self> {
        let (name, file) = match path == Path::new("-") {
            true => ("<stdin>".into(), as_file(stdin())),
            false => (visible(path.as_os_str().as_encoded_bytes()), File::open(path)),
        };
        let file = file.map_err(|error| Failure::reading(&name, error))?;
        // In a larger pipe, the writer and the decoder wait for each other less. Any other file refuses.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&file, 2 * super::feed::BUFFER);
        let is_terminal = file.is_terminal();
        let regular_file = file.try_clone().ok().filter(is_regular);
        let reader: Box<dyn Read> = if is_terminal && cuts_lines(&file) {
            Box::new(Terminal::new(file))
        } else if path == Path::new("-") {
            // On a Windows console, only this reads UTF-8.
            Box::new(Blocking::new(stdin()))
        } else {
            Box::new(Blocking::new(file))
        };
        let (start, assumed) = Default::default();
        Ok(Self { name, regular_file, is_terminal, reader, limit: u64::MAX, start, assumed })
    }

    /// Opens an input for a command that prints. UTF-16 with a byte order mark is read as UTF-8.
    pub fn open(path: &Path) -> Result<Self> {
        let mut input = Self::raw(path)?;
        if input.regular_file.as_ref().is_some_and(is_standard_output) {
            return Err(Failure::Trouble(input.name + " is both the input and the output"));
        }
        // Left to find the mark itself, the library would wait for three bytes of any input.
        if let Some(encoding) = input.utf16_bom()? {
            let decoder =
                DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input.reader);
            input.reader = Box::new(decoder);
        }
        Ok(input)
    }

    /// Opens a file that was found in a folder. Opening a FIFO could wait for ever.
    pub fn open_regular(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(Failure::Trouble(format!("{} is not a regular file", path.display())));
        }
        Self::open(path)
    }

    /// The input, for a caller that keeps all of it.
    pub fn bounded(&mut self) -> &mut Self {
        self.limit = if self.regular_file.is_some() { u64::MAX } else { (STREAM_MIB << 20) + 1 };
        self
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The encoding, if the input starts with the byte order mark of UTF-16.
    pub fn utf16_bom(&mut self) -> Result<Option<&'static Encoding>> {
        self.peek(|start, ended| match start {
            [0xFF, 0xFE, ..] => Some(Some(UTF_16LE)),
            [0xFE, 0xFF, ..] => Some(Some(UTF_16BE)),
            [] | [0xFF | 0xFE] if !ended => None,
            _ => Some(None),
        })
    }

    /// Reads only until `decide` has an answer, and then puts back all that was read.
    pub(super) fn peek<T>(&mut self, decide: impl Fn(&[u8], bool) -> Option<T>) -> Result<T> {
        let mut seen = Vec::new();
        let mut ended = false;
        let answer = loop {
            if let Some(answer) = decide(&seen, ended) {
                break answer;
            }
            let mut more = [0; Format::LOOKAHEAD];
            let count =
                self.reader.read(&mut more).map_err(|error| Failure::reading(&self.name, error))?;
            seen.extend(&more[..count]);
            ended = count == 0;
        };
        let rest = mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(seen).chain(rest));
        Ok(answer)
    }
}

impl Read for Input {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.limit == 0 {
            let cause = format!("an input of more than {STREAM_MIB} MiB must be a regular file");
            return Err(io::Error::other(cause));
        }
        let count = self.reader.read(room)?;
        self.limit = self.limit.saturating_sub(count as u64);
        self.start.extend(room[..count].iter().take(START - self.start.len()));
        Ok(count)
    }
}
