//! Temporary files. They have no name, so none is left behind however we end.
//!
//! Inputs and outputs stay in these, since they may be larger than our memory.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use super::failure::Failure;

pub fn file(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<File, Failure> {
    let mut file = BufWriter::new(tempfile::tempfile().map_err(failure)?);
    write(&mut file).and_then(|()| Ok(file.into_inner()?)).map_err(failure)
}

pub fn with_text(text: &[u8]) -> Result<File, Failure> {
    file(|file| file.write_all(text))
}

/// A new file, and a handle to it that can only read.
pub fn with_reader() -> Result<(File, File), Failure> {
    let named = tempfile::NamedTempFile::new().map_err(failure)?;
    let reader = File::open(&named).map_err(failure)?;
    Ok((named.into_file(), reader))
}

/// Reads `file` from its start. A file has one position, so it can have only one reader at a time.
pub fn reader(mut file: &File) -> io::Result<BufReader<&File>> {
    file.rewind()?;
    Ok(BufReader::with_capacity(1 << 16, file))
}

pub fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

/// The first bytes of `file`, up to `most` of them.
pub fn read(file: &File, most: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::with_capacity(size(file).min(most) as usize);
    reader(file).and_then(|text| text.take(most).read_to_end(&mut bytes)).map_err(failure)?;
    Ok(bytes)
}

/// Cuts `file` to `length`, and goes on writing from there.
pub fn truncate(mut file: &File, length: u64) -> io::Result<()> {
    file.set_len(length)?;
    file.seek(io::SeekFrom::Start(length)).map(drop)
}

pub fn failure(error: io::Error) -> Failure {
    let folder = std::env::temp_dir();
    Failure::Trouble(format!("cannot use a temporary file in {}: {error}", folder.display()))
}
