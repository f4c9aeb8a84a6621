//! Writes a file so that it is either whole or untouched.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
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
    draft.rewind()?;
    let old = old.map(|file| file.metadata()).transpose()?;
    let create = |path: &Path| File::create_new(path);
    let beside = tempfile::Builder::new().make_in(folder_of(target), create);
    // A rename would leave other hard links with the old text, and needs a writable folder.
    if old.as_ref().is_some_and(|old| has_other_links(old) || beside.is_err()) {
        return io::copy(&mut draft, &mut File::create(target)?).map(drop);
    }
    let mut beside = beside?;
    io::copy(&mut draft, beside.as_file_mut())?;
    if let Some(old) = old {
        beside.as_file().set_permissions(old.permissions())?;
    }
    Ok(beside.persist(target).map(drop)?)
}

#[cfg(unix)]
fn has_other_links(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_links(_: &fs::Metadata) -> bool {
    false
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
