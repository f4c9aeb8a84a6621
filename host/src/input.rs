//! A file or standard input, as UTF-8.

use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read, stdin};
use std::mem;
use std::path::Path;

use decifra_core::{Error, Place, Told};
use encoding_rs_io::DecodeReaderBytes;

use crate::failure::Failure;
use crate::format::Format;

const LOOKAHEAD: usize = decifra_core::Format::LOOKAHEAD;

pub struct Input {
    pub name: String,
    /// Whether reading on can never mean waiting.
    pub is_regular_file: bool,
    reader: Box<dyn Read>,
    /// The first two bytes, as far as they have been read.
    start: Vec<u8>,
    /// The format that was told from the first words, if none was named.
    assumed: Option<Format>,
}

impl Input {
    /// Opens `path`, or standard input for `-`, as it is.
    pub fn raw(path: &Path) -> Result<Self, Failure> {
        let is_regular = |file: &File| file.metadata().is_ok_and(|it| it.is_file());
        let (name, is_regular_file, reader): (_, _, Box<dyn Read>) = if path == Path::new("-") {
            (
                "<stdin>".into(),
                as_file(stdin()).is_ok_and(|file| is_regular(&file)),
                Box::new(stdin()),
            )
        } else {
            let file = File::open(path).map_err(|error| Failure::reading(path.display(), error))?;
            (path.display().to_string(), is_regular(&file), Box::new(file))
        };
        Ok(Self { name, is_regular_file, reader, start: Vec::new(), assumed: None })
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

    /// The `named` format, or else the one that the first words tell. Blank input has none.
    pub fn format(&mut self, named: Option<Format>) -> Result<Option<Format>, Failure> {
        if named.is_some() {
            return Ok(named);
        }
        let told = self.peek(|start, ended| match decifra_core::Format::tell(start, ended) {
            Ok(Told::NeedsInput) => None,
            Ok(Told::Blank) => Some(Ok(None)),
            Ok(Told::Format(format)) => Some(Ok(Format::named(&format.to_string()))),
            Err(error) => Some(Err(explain(error, start))),
        })?;
        self.assumed = told.map_err(|fault| {
            Failure::Fault(format!("{}:{fault} (or name the format: vm, plang or cube)", self.name))
        })?;
        Ok(self.assumed)
    }

    /// Lends `job` up to `limit` bytes. Returns its answer, and what was read and not taken.
    pub fn with_bytes<T>(
        &mut self,
        limit: u64,
        job: impl FnOnce(&mut dyn Iterator<Item = u8>) -> T,
    ) -> Result<(T, Vec<u8>), Failure> {
        let (name, mut failure) = (self.name.clone(), None);
        let mut reader = BufReader::new(self.take(limit));
        let mut keep = |error| failure = Some(error);
        let answer = job(&mut (&mut reader).bytes().map_while(|it| it.map_err(&mut keep).ok()));
        match failure {
            Some(error) => Err(Failure::reading(name, error)),
            None => Ok((answer, reader.buffer().to_vec())),
        }
    }

    pub fn fault(&self, error: Error) -> Failure {
        self.fault_at(explain(error, &self.start))
    }

    /// The failure for a fault of this input that is put as `LINE:COLUMN: cause`.
    pub fn fault_at(&self, fault: String) -> Failure {
        let assumed =
            self.assumed.map(|format| format!(" (read as {format}, from its first words)"));
        Failure::Fault(format!("{}:{fault}{}", self.name, assumed.unwrap_or_default()))
    }

    /// Reads only until `judge` has an answer, then puts all that it read back.
    fn peek<T>(&mut self, judge: impl Fn(&[u8], bool) -> Option<T>) -> Result<T, Failure> {
        let (mut seen, mut ended) = (Vec::new(), false);
        let answer = loop {
            if let Some(answer) = judge(&seen, ended) {
                break answer;
            }
            let mut more = [0; LOOKAHEAD];
            match self.reader.read(&mut more) {
                Ok(0) => ended = true,
                Ok(count) => seen.extend(&more[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(Failure::reading(&self.name, error)),
            }
        };
        // A terminal says only once that its input has ended.
        let rest = mem::replace(&mut self.reader, Box::new(io::empty()));
        self.reader =
            Box::new(Cursor::new(seen).chain(if ended { Box::new(io::empty()) } else { rest }));
        Ok(answer)
    }
}

impl Read for Input {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(room)?;
        self.start.extend(room[..count].iter().take(2 - self.start.len()));
        Ok(count)
    }
}

/// The core's words for a fault, unless the `start` of the input shows a deeper cause.
fn explain(error: Error, start: &[u8]) -> String {
    // Only bytes up to the fault may count, or the message would depend on the sizes of reads.
    let is_past_start = error.place() > Place { line: 1, column: 1 } || error.found().len() > 1;
    match start {
        [0, 1..=127, ..] | [1..=127, 0, ..] if is_past_start => {
            format!(
                "{}: this looks like UTF-16 without a byte order mark; save it as UTF-8",
                error.place()
            )
        }
        _ => error.to_string(),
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
