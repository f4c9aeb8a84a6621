//! A folder that programs may change, and that is put back as it was before each run.

use std::cell::RefCell;
use std::fs::{self, File, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::system::folder;

/// Each copied file is dated this long after 1970, so that any write shows, however coarse the
/// clock is. That is in 2001, since some file systems have no earlier dates than 1980.
const AGE: Duration = Duration::from_secs(1_000_000_000);

pub struct Mirror {
    path: PathBuf,
    /// The folder of which it is a copy. Without one, it is kept empty.
    original: Option<PathBuf>,
    /// What it had when it was last put back.
    stamps: RefCell<Option<Vec<Stamp>>>,
}

#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    permissions: Permissions,
    /// The size and the date of anything but a folder.
    contents: Option<(u64, SystemTime)>,
}

impl Mirror {
    pub fn new(path: PathBuf, original: Option<PathBuf>) -> Self {
        Self { path, original, stamps: RefCell::new(None) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Call it when the original has changed.
    pub fn outdate(&self) {
        self.stamps.take();
    }

    /// Few runs change anything, and looking costs much less than copying.
    pub fn restore(&self) -> io::Result<()> {
        if let Some(known) = &*self.stamps.borrow()
            && self.read_stamps().is_ok_and(|stamps| stamps == *known)
        {
            return Ok(());
        }
        self.outdate();
        folder::remove(&self.path)?;
        fs::create_dir(&self.path)?;
        if let Some(original) = &self.original {
            copy_into(&self.path, original)?;
        }
        self.stamps.replace(Some(self.read_stamps()?));
        Ok(())
    }

    fn read_stamps(&self) -> io::Result<Vec<Stamp>> {
        let mut stamps = Vec::new();
        for entry in WalkDir::new(&self.path) {
            let entry = entry?;
            let metadata = entry.path().symlink_metadata()?;
            let contents =
                if metadata.is_dir() { None } else { Some((metadata.len(), metadata.modified()?)) };
            let permissions = metadata.permissions();
            stamps.push(Stamp { path: entry.into_path(), permissions, contents });
        }
        Ok(stamps)
    }
}

fn copy_into(destination: &Path, original: &Path) -> io::Result<()> {
    for entry in fs::read_dir(original)? {
        let entry = entry?;
        let path = destination.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            fs::create_dir(&path)?;
            copy_into(&path, &entry.path())?;
        } else {
            let mut copy = File::create_new(path)?;
            io::copy(&mut File::open(entry.path())?, &mut copy)?;
            copy.set_modified(SystemTime::UNIX_EPOCH + AGE)?;
        }
    }
    Ok(())
}
