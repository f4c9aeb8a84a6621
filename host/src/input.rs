//! A file or standard input, as UTF-8.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, IsTerminal, Read, stdin};
use std::mem;
use std::path::Path;

use decifra_core::{Error, Place, Told};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;
use crate::feed::Stop;
use crate::format::Format;
use crate::streams::{Blocking, as_file, is_regular, is_standard_output};
use crate::terminal::{Terminal, cuts_lines};
use crate::visible::visible;

const UTF16_WITHOUT_BOM: &str =
    "this looks like UTF-16 without a byte order mark; save it as UTF-8";

const STREAM_MIB: u64 = 256;
/// Two characters of UTF-16.
const START: usize = 4;
/// The place of an input's first byte.
pub const FIRST: Place = Place { line: 1, column: 1 };

pub struct Input {
    pub name: String,
    /// It is set if the input is a regular file, whose reads never have to wait.
    regular_file: Option<File>,
    is_terminal: bool,
    reader: Box<dyn Read>,
    /// The first `START` bytes, as far as they have been read.
    start: Vec<u8>,
    /// The format that was detected, if none was named.
    assumed: Option<Format>,
}

impl Input {
    /// Opens `path`, or standard input for `-`, without converting UTF-16.
    pub fn raw(path: &Path) -> Result<Self, Failure> {
        let (name, file) = match path == Path::new("-") {
            true => ("<stdin>".into(), as_file(stdin())),
            false => (visible(path.as_os_str().as_encoded_bytes()), File::open(path)),
        };
        let file = file.map_err(|error| Failure::reading(&name, error))?;
        let is_terminal = file.is_terminal();
        let regular_file = file.try_clone().ok().filter(is_regular);
        let reader: Box<dyn Read> = if cuts_lines(&file) {
            Box::new(Terminal::new(file))
        } else if path == Path::new("-") {
            // On a Windows console, only this reads UTF-8.
            Box::new(Blocking::new(stdin()))
        } else {
            Box::new(Blocking::new(file))
        };
        Ok(Self { name, regular_file, is_terminal, reader, start: Vec::new(), assumed: None })
    }

    /// Opens an input for a command that prints. UTF-16 with a byte order mark is read as UTF-8.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let mut input = Self::raw(path)?;
        if input.regular_file.as_ref().is_some_and(is_standard_output) {
            return Err(Failure::Trouble(format!(
                "{} is both the input and the output",
                input.name
            )));
        }
        // Left to find the mark itself, the library would wait for three bytes of any input.
        if let Some(encoding) = input.utf16_bom()? {
            let decoder =
                DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(input.reader);
            input.reader = Box::new(decoder);
        }
        Ok(input)
    }

    /// The input, for a caller that keeps all of it. A pipe or a device may never end, so reading
    /// one fails past a limit.
    pub fn bounded(&mut self) -> impl Read {
        let most = if self.regular_file.is_some() { u64::MAX } else { (STREAM_MIB << 20) + 1 };
        Bounded(self.take(most))
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The encoding, if the input starts with the byte order mark of UTF-16.
    pub fn utf16_bom(&mut self) -> Result<Option<&'static Encoding>, Failure> {
        let start = self.peek(|start, ended| {
            let may_become_a_mark = matches!(start, [] | [0xFF | 0xFE]) && !ended;
            (!may_become_a_mark).then(|| start.to_vec())
        })?;
        Ok(match start[..] {
            [0xFF, 0xFE, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] => Some(UTF_16BE),
            _ => None,
        })
    }

    /// What the first words show. They stay unread.
    fn tell(&mut self) -> Result<Result<Told, Error>, Failure> {
        self.peek(|start, ended| match decifra_core::Format::tell(start, ended) {
            Ok(Told::NeedsInput) => None,
            answer => Some(answer),
        })
    }

    /// The `named` format, or else the one that the first words show. Mere whitespace has none.
    pub fn format(&mut self, named: Option<Format>) -> Result<Option<Format>, Failure> {
        if named.is_some() {
            return Ok(named);
        }
        match self.tell()? {
            Ok(Told::Format(format)) => {
                let unknown = || Failure::Trouble(format!("this command cannot read {format}"));
                self.assumed = Some(Format::named(&format.to_string()).ok_or_else(unknown)?);
            }
            Ok(Told::Blank | Told::NeedsInput) => {}
            Err(error) => {
                let fault = self.explain(error);
                return Err(
                    self.fault_at(format!("{fault} (or name the format: vm, plang or cube)"))
                );
            }
        }
        Ok(self.assumed)
    }

    /// Lends `job` the bytes, and a flag that is set if they end because a read failed.
    pub fn with_bytes<T>(
        &mut self,
        job: impl FnOnce(&mut dyn Iterator<Item = u8>, &Cell<bool>) -> T,
    ) -> Result<T, Failure> {
        let has_failed = Cell::new(false);
        let mut failure = None;
        let bytes = BufReader::new(&mut *self).bytes().map_while(|byte| {
            let failed = |error| {
                has_failed.set(true);
                failure = Some(error);
            };
            byte.map_err(failed).ok()
        });
        let answer = job(&mut bytes.fuse(), &has_failed);
        failure.map_or(Ok(answer), |error| Err(Failure::reading(&self.name, error)))
    }

    pub fn failure(&mut self, stop: Stop) -> Failure {
        match stop {
            Stop::Fault(error) => self.fault(error),
            Stop::AfterCtrlZ(place) => self.fault_at(format!(
                "{place}: expected nothing after Ctrl-Z (0x1A), which ends the input, found more text"
            )),
            Stop::Read(error) => Failure::reading(&self.name, error),
            Stop::Write(error) => Failure::writing(error),
        }
    }

    pub fn fault(&mut self, error: Error) -> Failure {
        let fault = self.explain(error);
        self.fault_at(fault)
    }

    /// The failure for a rule of `validate` that is broken at `place`.
    pub fn violation(&mut self, place: Place, cause: &str) -> Failure {
        let is_past_first_byte = place > FIRST || self.start.first() == Some(&0);
        let cause = if is_past_first_byte && self.is_utf16_without_bom() {
            UTF16_WITHOUT_BOM
        } else {
            cause
        };
        self.fault_at(format!("{place}: {cause}"))
    }

    /// The failure for a `fault` in the form `LINE:COLUMN: cause`.
    pub fn fault_at(&self, fault: String) -> Failure {
        let assumed =
            self.assumed.map(|format| format!(" (read as {format}, from its first words)"));
        Failure::Fault(format!("{}:{fault}{}", self.name, assumed.unwrap_or_default()))
    }

    /// The core's message for a fault, unless the real cause is that the input is UTF-16.
    fn explain(&mut self, error: Error) -> String {
        // A fault in the very first byte is reported at once, without waiting for a second one.
        if (error.place() > FIRST || error.found().len() > 1) && self.is_utf16_without_bom() {
            return format!("{}: {UTF16_WITHOUT_BOM}", error.place());
        }
        error.to_string()
    }

    /// Returns true if the input starts with two ASCII characters that each have a NUL beside
    /// them. It reads more only while that is still possible, and gives the same answer for any
    /// size of read.
    fn is_utf16_without_bom(&mut self) -> bool {
        while self.start.len() < START && could_be_utf16(&self.start) {
            if !matches!(self.read(&mut [0]), Ok(1)) {
                return false;
            }
        }
        could_be_utf16(&self.start)
    }

    /// Reads only until `decide` has an answer, and then puts back all that was read.
    fn peek<T>(&mut self, decide: impl Fn(&[u8], bool) -> Option<T>) -> Result<T, Failure> {
        let mut seen = Vec::new();
        let mut ended = false;
        let answer = loop {
            if let Some(answer) = decide(&seen, ended) {
                break answer;
            }
            let mut more = [0; decifra_core::Format::LOOKAHEAD];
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

/// Returns true if every second byte is a NUL, and the others are ASCII.
fn could_be_utf16(start: &[u8]) -> bool {
    let has_nul_in_turn = |first_nul: usize| {
        let fits =
            |(at, &byte): (usize, &u8)| byte.is_ascii() && (byte == 0) == (at % 2 == first_nul);
        start.iter().enumerate().all(fits)
    };
    // Telnet ends each line with CR NUL.
    let is_telnet = matches!(start, [b'\r', 0, next, ..] if *next != b'\n');
    (has_nul_in_turn(0) || has_nul_in_turn(1)) && !is_telnet
}

impl Read for Input {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(room)?;
        self.start.extend(room[..count].iter().take(START - self.start.len()));
        Ok(count)
    }
}

struct Bounded<R>(io::Take<R>);

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 {
            let cause = format!("an input of more than {STREAM_MIB} MiB must be a regular file");
            return Err(io::Error::other(cause));
        }
        self.0.read(room)
    }
}
