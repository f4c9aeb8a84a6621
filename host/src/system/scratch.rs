//! Temporary files. They have no name, so none is left behind however we end.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Take, Write};
use std::rc::Rc;

use super::failure::{Failure, Result};

/// An input or an output. It stays in a temporary file, since it may be larger than our memory.
#[derive(Clone)]
pub struct Text {
    file: Rc<File>,
    start: u64,
    pub size: u64,
}

impl From<File> for Text {
    fn from(file: File) -> Self {
        let size = size(&file);
        Self { file: Rc::new(file), start: 0, size }
    }
}

impl Text {
    pub fn new(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<Self> {
        let mut file = BufWriter::new(file()?);
        write(&mut file).map_err(failure)?;
        let file = file.into_inner().map_err(|error| failure(error.into_error()))?;
        Ok(Self::from(file))
    }

    pub fn of(bytes: &[u8]) -> Result<Self> {
        Self::new(|file| file.write_all(bytes))
    }

    /// A file has one position, so it can have only one reader at a time.
    pub fn reader(&self) -> io::Result<BufReader<Take<&File>>> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.start))?;
        Ok(BufReader::with_capacity(1 << 16, file.take(self.size)))
    }

    pub fn copy_to(&self, output: &mut impl Write) -> io::Result<()> {
        io::copy(&mut self.reader()?, output)?;
        Ok(())
    }

    /// Returns true if it has nothing but whitespace.
    pub fn is_blank(&self) -> Result<bool> {
        for byte in self.reader().map_err(failure)?.bytes() {
            if !byte.map_err(failure)?.is_ascii_whitespace() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// All of a text that is known to be short.
    pub fn to_string_lossy(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.copy_to(&mut bytes).map_err(failure)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Moves the text to the end of a `shared` file, since a process may have only so many open.
    pub fn move_to(&mut self, shared: &Rc<File>) -> io::Result<()> {
        let mut file: &File = shared;
        let start = file.seek(SeekFrom::End(0))?;
        self.copy_to(&mut file)?;
        self.file = shared.clone();
        self.start = start;
        Ok(())
    }
}

pub fn file() -> Result<File> {
    tempfile::tempfile().map_err(failure)
}

pub fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// Cuts `file` to `length`, and goes on writing from there.
pub fn truncate(mut file: &File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    file.seek(SeekFrom::Start(length))?;
    Ok(())
}

/// Only a write fails in these ways, so where bytes are copied it tells which side has failed.
pub fn is_lack_of_room(error: &io::Error) -> bool {
    [ErrorKind::StorageFull, ErrorKind::QuotaExceeded, ErrorKind::FileTooLarge]
        .contains(&error.kind())
}

pub fn failure(error: io::Error) -> Failure {
    let folder = std::env::temp_dir();
    Failure::Scratch(format!("cannot use a temporary file in {}: {error}", folder.display()))
}
