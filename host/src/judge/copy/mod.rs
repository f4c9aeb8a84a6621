//! Copies what a student has handed in, so that nothing is built or run in their own folder.
//!
//! The `inventory` lists a submission's files, those in zips too, and refuses too many sources
//! before any is read. Only then are they copied.

mod inventory;
mod item;
mod litter;
mod zips;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use inventory::Inventory;
use item::Item;

use super::language::{is_code, is_source};
use crate::system::{Failure, Result, interrupt, scratch};

/// Files that are no sources are copied, the smallest first, until they come to this size.
const MOST_DATA: u64 = 64 << 20;

/// What the copy of a submission has. Each name is a path within it, with `/` on every system.
pub struct Contents {
    /// Its files in natural order.
    pub files: Vec<String>,
    /// The files that may hold a part of a program, even if they were too large to copy.
    pub code: Vec<String>,
    /// A sentence for each archive that was not opened, and each file that could not be copied.
    pub unopened: Vec<String>,
    /// The headers that a lone source has taken from the folder that it lies in.
    pub borrowed: Vec<String>,
}

/// Copies a folder, a zip or a source file into the empty folder `destination`.
pub fn copy(submission: &Path, destination: &Path) -> Result<Contents> {
    let Inventory { mut items, mut unopened, borrowed, .. } = Inventory::of(submission)?;
    let holds_code = |item: &&Item| item.size > 0 && is_code(&item.name);
    let mut code: Vec<_> = items.iter().filter(holds_code).map(|item| item.name.clone()).collect();
    alphanumeric_sort::sort_str_slice(&mut code);
    items.sort_by_key(|item| item.size);
    let mut files = Vec::new();
    let mut data = 0_u64;
    for item in items {
        if interrupt::is_pending() {
            return Err(Failure::Interrupted);
        }
        let bytes = if is_source(&item.name) {
            read_source(&item).map_err(|error| Failure::reading(&item.name, error))?
        } else {
            data = data.saturating_add(item.size);
            if data > MOST_DATA {
                continue;
            }
            // Few programs need any other file, so one that cannot be read costs no mark.
            let Ok(bytes) = item.read() else { continue };
            bytes
        };
        let name = item.name;
        match write_new(&destination.join(&name), &bytes) {
            Ok(()) => files.push(name),
            Err(error) => match error.kind() {
                ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
                    unopened
                        .push(format!("{name} is left out, since its name collides with another"));
                }
                ErrorKind::InvalidFilename => unopened.push(format!("{name} is left out: {error}")),
                _ => return Err(scratch::failure(error)),
            },
        }
    }
    alphanumeric_sort::sort_str_slice(&mut files);
    Ok(Contents { files, code, unopened, borrowed })
}

/// Compilers refuse UTF-16, and `javac` refuses any byte order mark, but editors on Windows save
/// files so.
fn read_source(item: &Item) -> io::Result<Vec<u8>> {
    let saved = item.read()?;
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(&saved[..]);
    let mut text = Vec::new();
    decoder.read_to_end(&mut text)?;
    Ok(text)
}

fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create_new(path)?.write_all(bytes)
}
