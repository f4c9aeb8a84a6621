//! The bytes that wait between a state machine and its ports, and the loop that moves them.

use core::ops::Range;

use embedded_io::{Error, ErrorKind};

use super::error::RunError;
use crate::decoder::Progress;

#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // The small fields come first, where a Cortex-M0 reaches them in one instruction.
pub(super) struct Buffers<I, O = I> {
    pub(super) is_unflushed: bool,
    /// Whether the last call of a port moved nothing. It may have returned without waiting.
    pub(super) has_stalled: bool,
    unread: Range<usize>,
    unwritten: Range<usize>,
    pub(super) input: I,
    output: O,
}

/// The I/O that a state machine needs next.
pub(super) enum Need<'a, T> {
    Read(&'a mut [u8]),
    Write(&'a [u8]),
    Flush,
    /// It has this to return.
    Nothing(T),
}

impl<I: AsRef<[u8]>, O: AsRef<[u8]> + AsMut<[u8]>> Buffers<I, O> {
    #[inline(always)]
    pub(super) const fn new(input: I, output: O) -> Self {
        Self {
            is_unflushed: false,
            has_stalled: false,
            unread: 0..0,
            unwritten: 0..0,
            input,
            output,
        }
    }

    pub(super) fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    pub(super) fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub(super) fn unwritten(&self) -> &[u8] {
        self.output.as_ref().get(self.unwritten.clone()).unwrap_or_default()
    }

    /// Lends `step` the unread input and all of the output, which must have been written.
    #[inline(always)]
    pub(super) fn step<S>(&mut self, step: impl FnOnce(&[u8], &mut [u8]) -> Progress<S>) -> S {
        let unread = self.input.as_ref().get(self.unread.clone()).unwrap_or_default();
        let progress = step(unread, self.output.as_mut());
        self.unread.start += progress.read;
        self.unwritten = 0..progress.written;
        progress.status
    }

    pub(super) fn did_read(&mut self, count: usize) {
        self.unread = 0..count;
        self.has_stalled = count == 0;
    }

    /// After a failure the same bytes are written again, since a writer does not say what it sent.
    pub(super) fn did_write<R, W>(
        &mut self,
        result: Result<usize, W>,
    ) -> Result<(), RunError<R, W>> {
        self.has_stalled = !matches!(result, Ok(1..));
        match result.map_err(RunError::Write)? {
            0 => return Err(RunError::WriteZero),
            count => self.unwritten.start += count,
        }
        self.is_unflushed = true;
        Ok(())
    }

    pub(super) fn did_flush<R, W>(&mut self, result: Result<(), W>) -> Result<(), RunError<R, W>> {
        self.has_stalled = result.is_err();
        self.is_unflushed = result.is_err();
        result.map_err(RunError::Write)
    }
}

/// A time-out says only that the line was silent. After any other failed read, bytes may be gone.
pub(super) fn may_have_lost_bytes(error: &impl Error) -> bool {
    error.kind() != ErrorKind::TimedOut
}

/// Does the I/O that `$machine` needs, until it has something to return. It is a macro so that one
/// loop serves two halves or one port, with or without `await`.
///
/// All state is in the machine, so a future that is dropped at an `await` takes none with it.
macro_rules! do_io {
    ($machine:ident.need($($decoder:ident)?), $reader:ident, $writer:ident $(, $await:tt)?) => {
        loop {
            $(
                // Without this, a port that never waits would starve the executor's other tasks.
                if core::mem::take(&mut $machine.buffers.has_stalled) {
                    embassy_futures::yield_now().$await;
                }
            )?
            match $machine.need($($decoder)?) {
                Need::Read(room) => {
                    let result = $reader.read(room)$(.$await)?;
                    $machine.buffers.did_read(*result.as_ref().unwrap_or(&0));
                    $machine.did_read(result)?;
                }
                Need::Write(bytes) => {
                    let result = $writer.write(bytes)$(.$await)?;
                    $machine.buffers.did_write(result)?;
                }
                Need::Flush => $machine.buffers.did_flush($writer.flush()$(.$await)?)?,
                Need::Nothing(result) => return result,
            }
        }
    };
}
pub(super) use do_io;
