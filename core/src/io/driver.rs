//! The driver's state. It decides what I/O comes next, and does none itself.

use core::ops::Range;

use embedded_io::{Error as IoError, ErrorKind};

use super::error::RunError;
use crate::decoder::Decoder;
use crate::error::Error;
use crate::status::{End, Status};
use crate::stream::CTRL_Z;

/// Runs a decoder between a reader and a writer, through two buffers that it borrows.
///
/// It retries short and interrupted reads and writes, and flushes before it waits for input.
/// A *job* is one whole input. What the driver read past the end of one job stays for the next.
///
/// # The end of a job
///
/// A Ctrl-Z or an empty read ends a job. Call [`next_job`](Self::next_job) before each job, however
/// the last one went. On a USB serial port, where an empty read is only an empty packet, use
/// [`until_ctrl_z`](Self::until_ctrl_z).
///
/// # Failed reads
///
/// The driver itself loses nothing when a read or a write fails, so `run` may be called again. But
/// a UART has lost bytes when it reports an overrun or a framing error. Going on would decode `1`,
/// a lost `2` and `3` as 13, so **discard the job** with `next_job`. The driver retries
/// [`ErrorKind::Interrupted`], which has the same risk if your HAL uses that kind for a failed
/// transfer, as nrf-hal does. In that case, wrap its reader to report another kind.
///
/// ```
#[doc = include_str!("../../examples/driver.rs")]
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Driver<'a> {
    input: &'a mut [u8],
    output: &'a mut [u8],
    unread: Range<usize>,
    unwritten: Range<usize>,
    unflushed: bool,
    empty_read: EmptyRead,
    job: Job,
}

/// How far the current job has come, which decides what `next_job` must discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Job {
    /// None of it has been taken, and it may turn out to be empty.
    NotBegun,
    /// The same, but `next_job` has been called, so a Ctrl-Z is passed over.
    Awaited,
    /// Some of it has been taken or lost, but not its end.
    Begun,
}

/// The state of the last empty read, which ends a job as a Ctrl-Z does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum EmptyRead {
    /// The caller chose `until_ctrl_z`.
    Ignored,
    /// There has been none, or `read_byte` has taken it.
    None,
    /// One came, and the decoder must finish.
    EndsJob,
    /// The decoder has finished. `read_byte` still returns this end, but `run` reads again.
    EndedJob,
}

/// The I/O that the driver needs next. All the logic is shared, so the blocking loop and the async
/// one differ only in their `await`s.
pub(super) enum Need<'a> {
    Read(&'a mut [u8]),
    Write(&'a [u8]),
    Flush,
    /// The job has ended.
    Nothing(Result<End, Error>),
}

impl<'a> Driver<'a> {
    /// Makes a driver for one reader and one writer. The buffers may be as small as one byte.
    pub const fn new<const I: usize, const O: usize>(
        input: &'a mut [u8; I],
        output: &'a mut [u8; O],
    ) -> Self {
        const { assert!(I > 0 && O > 0, "a buffer needs at least one byte") };
        Self {
            input,
            output,
            unread: 0..0,
            unwritten: 0..0,
            unflushed: false,
            empty_read: EmptyRead::None,
            job: Job::NotBegun,
        }
    }

    /// Lets only Ctrl-Z end a job. An empty read is then tried again at once, so the reader must
    /// wait when it has nothing.
    #[must_use]
    pub const fn until_ctrl_z(mut self) -> Self {
        self.empty_read = EmptyRead::Ignored;
        self
    }

    /// What has been read from the reader and not used.
    pub fn unread(&self) -> &[u8] {
        self.input.get(self.unread.clone()).unwrap_or_default()
    }

    /// Decodes more if all earlier output has been written, and returns the I/O to do next.
    pub(super) fn need(&mut self, decoder: &mut (impl Decoder + ?Sized)) -> Need<'_> {
        if self.unwritten.is_empty() {
            if !self.unread.is_empty() || self.empty_read == EmptyRead::EndsJob {
                self.job = Job::Begun;
            }
            let progress = match self.input.get(self.unread.clone()) {
                Some(unread) if self.empty_read != EmptyRead::EndsJob => {
                    decoder.decode(unread, self.output)
                }
                _ => decoder.finish(self.output),
            };
            self.unread.start += progress.read;
            self.unwritten = 0..progress.written;
            match progress.status {
                _ if progress.written > 0 => {}
                _ if self.unflushed => return Need::Flush,
                Status::Done(end) => return self.stop(Ok(end)),
                Status::Failed(error) => return self.stop(Err(error)),
                Status::NeedsInput | Status::NeedsRoom => return Need::Read(self.input),
            }
        }
        Need::Write(self.output.get(self.unwritten.clone()).unwrap_or_default())
    }

    fn stop(&mut self, outcome: Result<End, Error>) -> Need<'_> {
        if self.empty_read == EmptyRead::EndsJob {
            self.empty_read = EmptyRead::EndedJob;
        }
        Need::Nothing(outcome)
    }

    /// The room to read into, unless `take_byte` already has something to take.
    pub(super) fn room_if_drained(&mut self) -> Option<&mut [u8]> {
        let has_ended = matches!(self.empty_read, EmptyRead::EndsJob | EmptyRead::EndedJob);
        (self.unread.is_empty() && !has_ended).then_some(self.input)
    }

    /// Takes an unread byte, or `None` for an empty read.
    pub(super) fn take_byte(&mut self) -> Option<u8> {
        if self.empty_read != EmptyRead::Ignored {
            self.empty_read = EmptyRead::None;
        }
        let byte = self.unread.next().and_then(|at| self.input.get(at).copied());
        self.job = if matches!(byte, None | Some(CTRL_Z)) { Job::NotBegun } else { Job::Begun };
        byte
    }

    /// Drops the job's output, and as much of its input as has been read. Returns the room to read
    /// into if that was not all of it.
    pub(super) fn discard_job(&mut self) -> Option<&mut [u8]> {
        self.unwritten = 0..0;
        self.unflushed = false;
        while self.job == Job::Begun {
            if self.room_if_drained().is_some() {
                return Some(self.input);
            }
            self.take_byte();
        }
        self.job = Job::Awaited;
        self.pass_over_empty_jobs();
        None
    }

    fn pass_over_empty_jobs(&mut self) {
        while self.job == Job::Awaited && self.unread().first() == Some(&CTRL_Z) {
            self.unread.start += 1;
        }
    }

    pub(super) fn did_read<E: IoError>(&mut self, result: Result<usize, E>) -> Result<(), E> {
        match unless_interrupted(result) {
            Ok(Some(count)) => {
                self.unread = 0..count;
                if self.empty_read != EmptyRead::Ignored {
                    self.empty_read = if count == 0 { EmptyRead::EndsJob } else { EmptyRead::None };
                }
                self.pass_over_empty_jobs();
                Ok(())
            }
            Ok(None) => Ok(()),
            Err(error) => {
                // Unless the line was only silent, the start of a job may have been lost.
                if !matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::NotConnected) {
                    self.job = Job::Begun;
                }
                Err(error)
            }
        }
    }

    pub(super) fn did_write<R, W: IoError>(
        &mut self,
        result: Result<usize, W>,
    ) -> Result<(), RunError<R, W>> {
        match unless_interrupted(result).map_err(RunError::Write)? {
            Some(0) => return Err(RunError::WriteZero),
            Some(count) => {
                self.unwritten.start += count;
                self.unflushed = true;
            }
            None => {}
        }
        Ok(())
    }

    pub(super) fn did_flush<R, W: IoError>(
        &mut self,
        result: Result<(), W>,
    ) -> Result<(), RunError<R, W>> {
        self.unflushed = unless_interrupted(result).map_err(RunError::Write)?.is_none();
        Ok(())
    }
}

/// Turns an interruption into `Ok(None)`, after which the same I/O is tried again.
fn unless_interrupted<T, E: IoError>(result: Result<T, E>) -> Result<Option<T>, E> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        result => result.map(Some),
    }
}
