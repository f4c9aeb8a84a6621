//! A zip, read as if it were a folder.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use zip::ZipArchive;

use super::litter::is_litter;

/// The most that is written to the disk of the zips inside a submission's zips.
const MOST_INNER_MIB: u64 = 256;

/// A file in a zip.
pub struct Member {
    pub path: PathBuf,
    /// The size that the zip states.
    pub size: u64,
    archive: Rc<RefCell<ZipArchive<BufReader<File>>>>,
    index: usize,
}

impl Member {
    /// The limits were checked against the size that the zip states, so no more is unpacked.
    pub fn unpack(&self, output: &mut impl Write) -> io::Result<()> {
        let mut archive = self.archive.borrow_mut();
        let mut member = archive.by_index(self.index)?;
        io::copy(&mut (&mut member).take(self.size), output)?;
        // Reading at the end also makes the library check the CRC.
        if member.read(&mut [0])? > 0 {
            return Err(io::Error::other("it is larger than its zip says"));
        }
        Ok(())
    }
}

/// The files of a zip. It leaves out what a folder's walk does.
pub fn list(file: File) -> io::Result<Vec<Member>> {
    let archive = Rc::new(RefCell::new(ZipArchive::new(BufReader::new(file))?));
    let count = archive.borrow().len();
    let mut members = Vec::new();
    for index in 0..count {
        let directory = archive.borrow();
        let member = directory.by_index_data(index)?;
        if let Some(path) = member.enclosed_name()
            && stays_inside(&path)
            && member.is_file()
        {
            members.push(Member { path, size: member.size(), archive: archive.clone(), index });
        }
    }

    let paths: HashSet<PathBuf> = members.iter().map(|member| member.path.clone()).collect();
    let is_left_out = |path: &Path| {
        let is_top = path.as_os_str().is_empty();
        !is_top && is_litter(path, |name| paths.contains(&path.join(name)))
    };
    members.retain(|member| !member.path.ancestors().any(is_left_out));
    Ok(members)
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
    pub fn unpack(&mut self, zip: &Member) -> io::Result<File> {
        if zip.size > (MOST_INNER_MIB << 20) - self.written {
            let cause = format!("the zips inside zips pass the limit of {MOST_INNER_MIB} MiB");
            return Err(io::Error::other(cause));
        }
        self.written += zip.size;
        let mut file = tempfile::tempfile()?;
        zip.unpack(&mut file)?;
        Ok(file)
    }
}
