//! A file or standard input, as UTF-8.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read, stdin};
use std::mem;
use std::path::Path;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::failure::{Failure, Result};
use super::streams::{Blocking, as_file, is_regular, is_standard_output};
use super::terminal::{CutLine, Terminal, cuts_lines};
use super::visible::visible;

/// The most that is kept of a pipe or a device, which may never end.
const STREAM_MIB: u64 = 256;
/// How much is read at a time while the start of an input is looked at.
const PEEK_SIZE: usize = 4096;

pub struct InputFile {
    pub name: String,
    /// It is set if the input is a regular file, whose reads never have to wait.
    regular_file: Option<File>,
    is_terminal: bool,
    reader: Box<dyn Read>,
    /// Reading fails once this many more bytes have come.
    limit: u64,
    start: Vec<u8>,
}

impl InputFile {
    /// How many of the first bytes are kept. They are two characters of UTF-16.
    pub const START: usize = 4;

    /// Opens `path`, or standard input for `-`, without converting UTF-16.
    pub fn raw(path: &Path) -> Result<Self> {
        let is_stdin = path == Path::new("-");
        let name =
            if is_stdin { "<stdin>".into() } else { visible(path.as_os_str().as_encoded_bytes()) };
        let file = if is_stdin { as_file(stdin()) } else { File::open(path) };
        let file = file.map_err(|error| Failure::reading(&name, error))?;
        // In a larger pipe, the writer and the decoder wait for each other less. This size holds two
        // of the decoder's blocks. Any other kind of file refuses it.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&file, 256 << 10);
        let is_terminal = file.is_terminal();
        let regular_file = file.try_clone().ok().filter(is_regular);
        let reader: Box<dyn Read> = if is_terminal && cuts_lines(&file) {
            Box::new(Terminal::new(file))
        } else if is_stdin {
            // On a Windows console, only this reads UTF-8.
            Box::new(Blocking::new(stdin()))
        } else {
            Box::new(Blocking::new(file))
        };
        Ok(Self { name, regular_file, is_terminal, reader, limit: u64::MAX, start: Vec::new() })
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

    /// Makes an endless stream fail. It is for a caller that keeps all that it reads.
    pub fn bound(&mut self) {
        if self.regular_file.is_none() {
            self.limit = (STREAM_MIB << 20) + 1;
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The first `START` bytes, as far as they have been read.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// The encoding, if the input starts with the byte order mark of UTF-16.
    pub fn utf16_bom(&mut self) -> Result<Option<&'static Encoding>> {
        let first_two = self.peek(|start, has_ended| {
            let may_become_a_mark = matches!(start, [] | [0xFF] | [0xFE]) && !has_ended;
            if may_become_a_mark { None } else { Some(start.first_chunk().copied()) }
        })?;
        Ok(match first_two {
            Some([0xFF, 0xFE]) => Some(UTF_16LE),
            Some([0xFE, 0xFF]) => Some(UTF_16BE),
            _ => None,
        })
    }

    /// Returns true if so many bytes have come at once. It waits only for the first, and `count`
    /// must be no more than a peek reads.
    pub fn starts_with_at_least(&mut self, count: usize) -> Result<bool> {
        self.peek(|start, has_ended| {
            (has_ended || !start.is_empty()).then_some(start.len() >= count)
        })
    }

    /// Reads only until `decide` has an answer, and then puts back all that was read. `decide` gets
    /// the bytes so far, and whether they are all.
    pub fn peek<T>(&mut self, decide: impl Fn(&[u8], bool) -> Option<T>) -> Result<T> {
        let mut seen = Vec::new();
        let mut has_ended = false;
        let answer = loop {
            if let Some(answer) = decide(&seen, has_ended) {
                break answer;
            }
            let mut more = [0; PEEK_SIZE];
            let count = self.reader.read(&mut more).map_err(|error| self.read_failure(error))?;
            seen.extend(&more[..count]);
            has_ended = count == 0;
        };
        let rest = mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader = Box::new(Cursor::new(seen).chain(rest));
        Ok(answer)
    }

    /// The failure for an `error` that a read has given.
    pub fn read_failure(&self, error: io::Error) -> Failure {
        match error.downcast::<CutLine>() {
            Ok(cut_line) => Failure::FaultyInput(format!("{}:{cut_line}", self.name)),
            Err(error) => Failure::reading(&self.name, error),
        }
    }
}

impl Read for InputFile {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.limit == 0 {
            let cause = format!("an input of more than {STREAM_MIB} MiB must be a regular file");
            return Err(io::Error::other(cause));
        }
        let count = self.reader.read(room)?;
        self.limit = self.limit.saturating_sub(count as u64);
        let missing = Self::START - self.start.len();
        self.start.extend(&room[..count.min(missing)]);
        Ok(count)
    }
}
