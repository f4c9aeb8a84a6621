//! Writes a file so that it is either whole or untouched.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf, is_separator};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use super::failure::{Failure, Result};
use super::interrupt;
use super::output::Output;
use super::streams::{Blocking, is_regular};

/// A place that is known to be writable.
pub struct Destination {
    path: PathBuf,
    kind: Kind,
    /// Whether we have made an empty file to hold the name.
    has_placeholder: bool,
}

enum Kind {
    StandardOutput,
    /// A device or a pipe, which has nothing to protect.
    Stream(File),
    /// The path after all symbolic links.
    Regular(PathBuf),
}

impl Destination {
    /// `-` is standard output.
    pub fn open(path: &Path) -> Result<Self> {
        let kind = if path == Path::new("-") { Ok(Kind::StandardOutput) } else { open(path) };
        let kind = kind.map_err(|error| Failure::saving(path, error))?;
        Ok(Self { path: path.into(), kind, has_placeholder: false })
    }

    /// Like `open`, but refuses a regular file that is there. It takes the name at once, so that
    /// two runs cannot both have it, and gives it up again if nothing is written.
    pub fn open_new(path: &Path) -> Result<Self> {
        let mut destination = Self::open(path)?;
        if let Kind::Regular(target) = &destination.kind {
            File::create_new(target).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => kept(path, "there already"),
                _ => Failure::saving(path, error),
            })?;
            destination.has_placeholder = true;
        }
        Ok(destination)
    }

    /// Returns true if a second write would replace the first, instead of following it.
    pub fn is_regular_file(&self) -> bool {
        matches!(self.kind, Kind::Regular(_))
    }

    pub fn write(
        &self,
        write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    ) -> Result<()> {
        let write_to = |file: &mut dyn Write| {
            let mut file = BufWriter::new(file);
            write(&mut file)?;
            file.flush()
        };
        let written = match &self.kind {
            Kind::StandardOutput => return write_to(&mut Output::new()).map_err(Failure::writing),
            Kind::Stream(file) => write_to(&mut Blocking::new(file)),
            Kind::Regular(target) => replace(target, write_to),
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::saving(&self.path, error),
        })
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        if let Kind::Regular(target) = &self.kind
            && self.has_placeholder
            && target.metadata().is_ok_and(|file| file.len() == 0)
        {
            _ = fs::remove_file(target);
        }
    }
}

fn open(path: &Path) -> io::Result<Kind> {
    // Opening to append destroys nothing, and fails wherever opening to write would.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    // `/dev/stdout` links to one of these. If the shell has made it a file, it must
    // not be replaced.
    let is_descriptor = |path: &Path| path.starts_with("/dev/fd") || path.starts_with("/proc");
    let mut target = path.to_owned();
    while !is_descriptor(&target)
        && let Ok(link) = fs::read_link(&target)
    {
        target.pop();
        target.push(link);
    }
    match old {
        Some(file) if is_descriptor(&target) || !is_regular(&file) => Ok(Kind::Stream(file)),
        Some(_) => Ok(Kind::Regular(target)),
        // The library would drop the slash of `new/`, and make a file.
        None if target.to_string_lossy().ends_with(is_separator) => {
            Err(ErrorKind::IsADirectory.into())
        }
        None => {
            // This only finds out whether the folder can be written to.
            replacement(&target)?;
            Ok(Kind::Regular(target))
        }
    }
}

/// Writes a new file beside `target`, and renames it into place.
fn replace(target: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut new = match replacement(target) {
        Ok(new) => new,
        // The folder is read-only, or a new file cannot stand in for the old one.
        Err(_) if target.exists() => return overwrite(target, write),
        Err(error) => return Err(error),
    };
    write(&mut new)?;
    let _hold = interrupt::hold();
    let written = Handle::from_file(new.as_file().try_clone()?)?;
    let is_in_place = || Handle::from_path(target).is_ok_and(|named| named == written);
    match new.commit() {
        // The last step syncs the folder, which VirtualBox's shared folders and some others refuse.
        Err(error) if is_unsupported(&error) && is_in_place() => Ok(()),
        committed => committed,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported)
}

/// A new file with the owner and the permissions of `target`, which takes its place when committed.
fn replacement(target: &Path) -> io::Result<AtomicWriteFile> {
    let options = &mut AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use atomic_write_file::unix::OpenOptionsExt;
        use std::os::unix::fs::MetadataExt;
        if target.metadata().is_ok_and(|old| old.nlink() > 1) {
            return Err(io::Error::other("its other hard links would keep the old text"));
        }
        options.preserve_owner(true);
    }
    options.open(target)
}

/// Changes `target` in place, once all of its new text is ready in a temporary file.
fn overwrite(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut draft = tempfile::tempfile()?;
    write(&mut draft)?;
    let _hold = interrupt::hold();
    let file = File::options().write(true).open(target)?;
    let old_length = file.metadata()?.len();
    let new_length = draft.metadata()?.len();
    // The part past the old end goes first, since only that needs more of the disk. If the disk is
    // full, the old text is then still whole.
    if let Err(error) = copy_part(&draft, &file, old_length..new_length) {
        _ = file.set_len(old_length);
        return Err(error);
    }
    copy_part(&draft, &file, 0..old_length.min(new_length))?;
    file.set_len(new_length)?;
    file.sync_all()
}

/// Copies a `part` of one file to the same place in another.
fn copy_part(mut from: &File, mut to: &File, part: Range<u64>) -> io::Result<()> {
    if !part.is_empty() {
        from.seek(SeekFrom::Start(part.start))?;
        to.seek(SeekFrom::Start(part.start))?;
        io::copy(&mut from.take(part.end - part.start), &mut to)?;
    }
    Ok(())
}

/// The refusal to replace a file, which says `what` that file is.
pub fn kept(path: &Path, what: &str) -> Failure {
    Failure::Trouble(format!("{} is {what}, so it is not replaced", path.display()))
}
