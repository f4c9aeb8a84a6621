//! A zip, read as if it were a folder.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use zip::ZipArchive;

use super::inventory::{Item, Origin, is_generated};
use crate::system::folder::{is_hidden, slashed};

/// The most that is written to the disk of the zips inside a submission's zips.
const MOST_INNER_MIB: u64 = 256;

/// A file in a zip.
pub struct Member {
    archive: Rc<RefCell<ZipArchive<BufReader<File>>>>,
    index: usize,
}

impl Member {
    /// The limits were checked against the size that the zip states, so no more is unpacked.
    pub fn unpack(&self, output: &mut impl Write) -> io::Result<()> {
        let mut archive = self.archive.borrow_mut();
        let mut member = archive.by_index(self.index)?;
        let size = member.size();
        io::copy(&mut (&mut member).take(size), output)?;
        // Reading at the end also makes the library check the CRC.
        if member.read(&mut [0])? > 0 {
            return Err(io::Error::other("it is larger than its zip says"));
        }
        Ok(())
    }
}

/// The files of a zip, named as if it were the `folder`. It leaves out what a folder's walk does.
pub fn list(file: File, folder: &str) -> io::Result<Vec<Item>> {
    let archive = Rc::new(RefCell::new(ZipArchive::new(BufReader::new(file))?));
    let count = archive.borrow().len();
    let mut members = Vec::new();
    for index in 0..count {
        let mut archive = archive.borrow_mut();
        let member = archive.by_index_raw(index)?;
        if let Some(path) = member.enclosed_name()
            && stays_inside(&path)
            && member.is_file()
        {
            members.push((path, member.size(), index));
        }
    }

    let paths: HashSet<PathBuf> = members.iter().map(|(path, ..)| path.clone()).collect();
    let is_left_out = |path: &Path| {
        let is_top = path.as_os_str().is_empty();
        !is_top && (is_hidden(path) || is_generated(|name| paths.contains(&path.join(name))))
    };
    members.retain(|(path, ..)| !path.ancestors().any(is_left_out));
    let items = members.into_iter().map(|(path, size, index)| Item {
        name: slashed(&Path::new(folder).join(path)),
        size,
        origin: Origin::Zip(Member { archive: archive.clone(), index }),
    });
    Ok(items.collect())
}

/// The library reads a name by the rules of Windows, so this asks this system too.
fn stays_inside(path: &Path) -> bool {
    path.file_name().is_some() && path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Takes zips out of other zips, since only a file of its own can be opened as one.
#[derive(Default)]
pub struct Unpacker {
    written: u64,
}

impl Unpacker {
    pub fn unpack(&mut self, zip: &Member, size: u64) -> io::Result<File> {
        if size > (MOST_INNER_MIB << 20) - self.written {
            let cause = format!("the zips inside zips pass the limit of {MOST_INNER_MIB} MiB");
            return Err(io::Error::other(cause));
        }
        self.written += size;
        let mut file = tempfile::tempfile()?;
        zip.unpack(&mut file)?;
        Ok(file)
    }
}
