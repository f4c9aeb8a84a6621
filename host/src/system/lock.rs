//! Keeps two runs of the command from writing to one folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::failure::{Failure, Result};

/// The system ends the lock with our process, so a run that is killed blocks no later one.
pub struct FolderLock {
    path: PathBuf,
    _file: Handle,
}

impl FolderLock {
    /// The hidden file that is in the folder while it is locked.
    pub const FILE: &str = ".decifra-lock";

    /// Makes the folder if it is missing, and fails if another run has locked it.
    pub fn take(folder: &Path) -> Result<Self> {
        match Self::try_take(folder) {
            Ok(Some(lock)) => Ok(lock),
            Ok(None) => Err(Failure::Trouble(format!(
                "another run of decifra is writing to {}; wait for it, or name another folder",
                folder.display()
            ))),
            Err(error) => Err(Failure::saving(folder, error)),
        }
    }

    fn try_take(folder: &Path) -> io::Result<Option<Self>> {
        fs::create_dir_all(folder)?;
        let path = folder.join(Self::FILE);
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Some disks have no locks, such as NFS without its lock service. Two runs at once are
            // rare, so that is no reason to refuse one.
            Err(TryLockError::Error(_)) => {
                return Ok(Some(Self { path, _file: Handle::from_file(file)? }));
            }
        }
        // The last owner may have removed the file since we opened it. A lock on a file that has
        // lost its name would keep nobody out.
        let file = Handle::from_file(file)?;
        if !Handle::from_path(&path).is_ok_and(|named| named == file) {
            return Ok(None);
        }
        Ok(Some(Self { path, _file: file }))
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // If the file stays, it does no harm.
        _ = fs::remove_file(&self.path);
    }
}
