//! Writes a file so that it is either whole or untouched.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::interrupt;
use crate::output::Output;
use crate::streams::{Blocking, is_regular};

/// A place that is known to be writable, and that nothing has been written to yet.
pub struct Destination {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    StandardOutput,
    /// A device or a pipe, which has nothing to protect.
    Stream(File),
    /// The text is written to the nameless `draft`, and replaces `target` only once it is complete.
    Regular {
        draft: File,
        target: PathBuf,
        old: Option<File>,
    },
}

impl Destination {
    /// `-` is standard output.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let kind = if path == Path::new("-") { Ok(Kind::StandardOutput) } else { open(path) };
        Ok(Self { path: path.into(), kind: kind.map_err(|error| Failure::saving(path, error))? })
    }

    pub fn write(
        self,
        write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let write_to = |file: &mut dyn Write| {
            let mut file = BufWriter::new(file);
            write(&mut file).and_then(|()| file.flush())
        };
        let written = match self.kind {
            Kind::StandardOutput => return write_to(&mut Output::new()).map_err(Failure::writing),
            Kind::Stream(file) => write_to(&mut Blocking::new(file)),
            Kind::Regular { mut draft, target, old } => {
                write_to(&mut draft).and_then(|()| replace(&target, old, draft))
            }
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::saving(&self.path, error),
        })
    }
}

fn open(path: &Path) -> io::Result<Kind> {
    // Opening to append destroys nothing, and fails wherever opening to write would.
    let old = match File::options().append(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        opened => Some(opened?),
    };
    // `/dev/stdout` links to one of these. If the shell has made it a file, it must not be
    // replaced.
    let is_descriptor = |path: &Path| path.starts_with("/dev/fd") || path.starts_with("/proc");
    let mut target = path.to_owned();
    while !is_descriptor(&target)
        && let Ok(link) = fs::read_link(&target)
    {
        target = folder_of(&target).join(link);
    }
    match old {
        Some(file) if is_descriptor(&target) || !is_regular(&file) => Ok(Kind::Stream(file)),
        old => {
            let draft = match tempfile::tempfile_in(folder_of(&target)) {
                // A file may be writable in a folder that is not.
                Err(_) if old.is_some() => tempfile::tempfile(),
                draft => draft,
            };
            Ok(Kind::Regular { draft: draft?, target, old })
        }
    }
}

fn replace(target: &Path, old: Option<File>, mut draft: File) -> io::Result<()> {
    let _hold = interrupt::hold();
    let create = |path: &Path| File::create_new(path);
    let beside = tempfile::Builder::new().make_in(folder_of(target), create);
    let mut beside = match old {
        None => beside?,
        Some(old) => {
            let old = old.metadata()?;
            match beside.and_then(|beside| inherit(beside.as_file(), &old).map(|()| beside)) {
                Ok(beside) => beside,
                // The folder is read-only, or a new file cannot stand in for the old one.
                Err(_) => return overwrite(target, old.len(), draft),
            }
        }
    };
    draft.rewind()?;
    io::copy(&mut draft, beside.as_file_mut())?;
    Ok(beside.persist(target).map(drop)?)
}

/// Gives `new` the owner and the permissions of `old`, if that is all that sets them apart.
fn inherit(new: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 {
            return Err(io::Error::other("its other hard links would keep the old text"));
        }
        fchown(new, Some(old.uid()), Some(old.gid()))?;
    }
    new.set_permissions(old.permissions())
}

/// The part that needs more of the disk goes first, while the old text can still be kept.
fn overwrite(target: &Path, old_length: u64, mut draft: File) -> io::Result<()> {
    let mut file = File::options().write(true).open(target)?;
    let mut copy = |start, most| {
        draft.seek(SeekFrom::Start(start))?;
        file.seek(SeekFrom::Start(start))?;
        io::copy(&mut (&draft).take(most), &mut file).inspect_err(|_| _ = file.set_len(old_length))
    };
    let length = copy(old_length, u64::MAX)? + copy(0, old_length)?;
    file.set_len(length)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
