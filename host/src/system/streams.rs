//! Files and standard streams, with the differences between systems hidden.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
#[cfg(unix)]
use std::os::fd::AsFd as AsHandle;
#[cfg(windows)]
use std::os::windows::io::AsHandle;

use same_file::Handle;

/// A standard stream as a file, without the buffer that `std` puts around it.
pub fn as_file(stream: impl AsHandle) -> io::Result<File> {
    #[cfg(unix)]
    let handle = stream.as_fd();
    #[cfg(windows)]
    let handle = stream.as_handle();
    handle.try_clone_to_owned().map(File::from)
}

pub fn is_regular(file: &File) -> bool {
    // On Windows, `is_file` is true for all but folders and links, and so for a pipe too.
    #[cfg(windows)]
    if !winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk()) {
        return false;
    }
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

pub fn is_standard_output(file: &File) -> bool {
    let Ok(handle) = file.try_clone().and_then(Handle::from_file) else { return false };
    Handle::stdout().is_ok_and(|stdout| stdout == handle)
}

/// A stream that blocks even if another program has made it non-blocking. It also remembers the end
/// of its input, which a terminal reports only once for each Ctrl-D.
pub struct Blocking<S> {
    stream: S,
    has_ended: bool,
}

#[derive(Clone, Copy)]
enum Direction {
    Read,
    Write,
}

impl<S: AsHandle> Blocking<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, has_ended: false }
    }

    fn retry<T>(
        &mut self,
        direction: Direction,
        mut call: impl FnMut(&mut S) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            match call(&mut self.stream) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait(&self.stream, direction)
                }
                result => return result,
            }
        }
    }
}

impl<S: Read + AsHandle> Read for Blocking<S> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.has_ended || room.is_empty() {
            return Ok(0);
        }
        let count = self.retry(Direction::Read, |stream| stream.read(room))?;
        self.has_ended = count == 0;
        Ok(count)
    }
}

impl<S: Write + AsHandle> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(Direction::Write, |stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(Direction::Write, S::flush)
    }
}

#[cfg(unix)]
fn wait(stream: &impl AsHandle, direction: Direction) {
    use rustix::event::{PollFd, PollFlags, poll};
    let readiness = match direction {
        Direction::Read => PollFlags::IN,
        Direction::Write => PollFlags::OUT,
    };
    // If this fails, the call that is tried again will say why.
    _ = poll(&mut [PollFd::new(stream, readiness)], None);
}

#[cfg(windows)]
fn wait(_: &impl AsHandle, _: Direction) {
    std::thread::sleep(std::time::Duration::from_millis(1));
}
