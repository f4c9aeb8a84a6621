//! One file of a submission, on the disk or in a zip.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::zips::Member;
use crate::system::folder::slashed;
use crate::system::{Failure, Result};

pub struct Item {
    /// Its path within the submission, with `/` on every system.
    pub name: String,
    pub size: u64,
    pub origin: Origin,
}

pub enum Origin {
    Disk(PathBuf),
    Zip(Member),
}

impl Item {
    pub fn on_disk(path: &Path, name: &str) -> Result<Self> {
        let metadata = path.metadata().map_err(|error| Failure::reading(path.display(), error))?;
        Ok(Self::new(name, metadata.len(), Origin::Disk(path.into())))
    }

    /// It is named as if its zip were the `folder`.
    pub fn in_zip(member: Member, folder: &str) -> Self {
        let name = slashed(&Path::new(folder).join(&member.path));
        Self::new(&name, member.size, Origin::Zip(member))
    }

    /// macOS writes an accent apart from its letter, but a source that names the file has them
    /// composed.
    fn new(name: &str, size: u64, origin: Origin) -> Self {
        Self { name: name.nfc().collect(), size, origin }
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match &self.origin {
            Origin::Disk(path) => {
                File::open(path)?.take(self.size).read_to_end(&mut bytes)?;
            }
            Origin::Zip(member) => member.unpack(&mut bytes)?,
        }
        Ok(bytes)
    }
}
