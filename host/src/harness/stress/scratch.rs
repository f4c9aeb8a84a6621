//! Temporary files. They have no name, so none is left behind however we end.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom};

use crate::failure::Failure;

pub fn file(write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<File, Failure> {
    let mut file = BufWriter::new(tempfile::tempfile().map_err(failure)?);
    write(&mut file).and_then(|()| Ok(file.into_inner()?)).map_err(failure)
}

/// Another handle to `file`, at its start. All its handles share one position.
pub fn rewound(mut file: &File) -> Result<File, Failure> {
    file.rewind().and_then(|()| file.try_clone()).map_err(failure)
}

pub fn size(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}

pub fn read(file: &File) -> Result<Vec<u8>, Failure> {
    read_part(file, 0, u64::MAX)
}

pub fn read_part(mut file: &File, start: u64, most: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start)).map_err(failure)?;
    file.take(most).read_to_end(&mut bytes).map_err(failure)?;
    Ok(bytes)
}

fn failure(error: io::Error) -> Failure {
    Failure::Trouble(format!("cannot use a temporary file: {error}"))
}
