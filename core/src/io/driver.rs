//! The driver's state. It decides what I/O comes next, and does none itself.

use core::ops::Range;

use embedded_io::{Error as IoError, ErrorKind};

use super::error::RunError;
use crate::decoder::Decoder;
use crate::error::Error;
use crate::jobs::Jobs;
use crate::status::Status;
use crate::stream::CTRL_Z;

/// Runs a decoder between a reader and a writer, through two buffers that it borrows.
///
/// It retries short and interrupted reads and writes, and flushes before each read, unless it is
/// told to [`flush_per_job`](Self::flush_per_job).
///
/// A *job* is one whole input. What the driver read past the end of one job stays for the next.
///
/// # The end of a job
///
/// A Ctrl-Z or an empty read ends a job. Call [`next_job`](Self::next_job) before each job,
/// however the last one went. On a USB serial port, where an empty read is only an empty
/// packet, use [`until_ctrl_z`](Self::until_ctrl_z).
///
/// # Failed reads
///
/// The driver itself loses nothing when a read or a write fails, so `run` may be called again. But
/// a UART has lost bytes when it reports an overrun or a framing error. Going on would decode `1`,
/// a lost `2` and `3` as 13, so **discard the job** with `next_job`. The driver retries
/// [`ErrorKind::Interrupted`], which has the same risk if your HAL uses that kind for a failed
/// transfer. nrf-hal does so for both reads and writes, so wrap them to report another kind. Its
/// version 0.19 also panics on a write that is shorter than its free buffer, which a transmit
/// buffer of one byte avoids.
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
    /// The decoder has asked for input, so there is no need to call it until more has been read.
    is_starved: bool,
    flushes_per_job: bool,
    empty_read: EmptyRead,
    jobs: Jobs,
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
    Nothing(Result<(), Error>),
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
            is_starved: false,
            flushes_per_job: false,
            empty_read: EmptyRead::None,
            jobs: Jobs::START,
        }
    }

    /// Lets only Ctrl-Z end a job. An empty read is then tried again at once, so the reader must
    /// wait when it has nothing.
    #[must_use]
    pub const fn until_ctrl_z(mut self) -> Self {
        self.empty_read = EmptyRead::Ignored;
        self
    }

    /// Flushes only when a job ends, with or without a fault.
    ///
    /// Use it if the writer sends by itself, and its `flush` waits until all has been sent, as that
    /// of a buffered UART does. Decoding would stop for each such wait, and fall behind the input.
    /// Do not use it if the writer holds bytes back, and the sender waits for part of an answer.
    #[must_use]
    pub const fn flush_per_job(mut self) -> Self {
        self.flushes_per_job = true;
        self
    }

    /// How many bytes the last [`next_job`](Self::next_job) dropped, other than Ctrl-Z and
    /// [whitespace](crate::is_whitespace). Calls that go on after a failed read count as one.
    ///
    /// After a job that succeeded, anything but 0 means that input was ignored. If the Ctrl-Z
    /// between two jobs was garbled, that is the whole of the second.
    ///
    /// ```
    /// use decifra_core::{cube::Cube, io::Driver};
    ///
    /// let mut line: &[u8] = b"1 N 1 1\n2 N 1 8\x1a";
    /// let (mut input, mut output) = ([0; 16], [0; 16]);
    /// let mut driver = Driver::new(&mut input, &mut output);
    /// let mut decoder = Cube::default();
    /// driver.run(&mut decoder, &mut line, &mut &mut [0; 64][..]).unwrap();
    /// driver.next_job(&mut decoder, &mut line).unwrap();
    /// assert_eq!(driver.discarded(), 4);
    /// ```
    pub fn discarded(&self) -> usize {
        self.jobs.discarded()
    }

    /// What has been read from the reader and not used.
    pub fn unread(&self) -> &[u8] {
        self.input.get(self.unread.clone()).unwrap_or_default()
    }

    /// Decodes more if all earlier output has been written, and returns the I/O to do next.
    pub(super) fn need(&mut self, decoder: &mut (impl Decoder + ?Sized)) -> Need<'_> {
        if self.unwritten.is_empty() {
            let status = if self.is_starved { Status::NeedsInput } else { self.decode(decoder) };
            let has_ended = matches!(status, Status::Done(_) | Status::Failed(_));
            match status {
                _ if !self.unwritten.is_empty() => {}
                _ if self.unflushed && (has_ended || !self.flushes_per_job) => return Need::Flush,
                Status::Done(_) => return self.stop(Ok(())),
                Status::Failed(error) => return self.stop(Err(error)),
                Status::NeedsInput | Status::NeedsRoom => return Need::Read(self.room()),
            }
        }
        Need::Write(self.output.get(self.unwritten.clone()).unwrap_or_default())
    }

    #[inline(always)]
    fn decode(&mut self, decoder: &mut (impl Decoder + ?Sized)) -> Status {
        if !self.unread.is_empty() || self.empty_read == EmptyRead::EndsJob {
            self.jobs.begin();
        }
        let progress = match self.input.get(self.unread.clone()) {
            Some(unread) if self.empty_read != EmptyRead::EndsJob => {
                decoder.decode(unread, self.output)
            }
            _ => decoder.finish(self.output),
        };
        self.unread.start += progress.read;
        self.unwritten = 0..progress.written;
        self.is_starved = matches!(progress.status, Status::NeedsInput);
        progress.status
    }

    /// The room for a read, after which the decoder must be asked again.
    fn room(&mut self) -> &mut [u8] {
        self.is_starved = false;
        self.input
    }

    fn stop(&mut self, outcome: Result<(), Error>) -> Need<'_> {
        if self.empty_read == EmptyRead::EndsJob {
            self.empty_read = EmptyRead::EndedJob;
        }
        Need::Nothing(outcome)
    }

    /// The room to read into, unless `take_byte` already has something to take.
    pub(super) fn room_if_drained(&mut self) -> Option<&mut [u8]> {
        (self.unread.is_empty() && !self.has_empty_read()).then(|| self.room())
    }

    /// Takes an unread byte, or `None` for an empty read.
    pub(super) fn take_byte(&mut self) -> Option<u8> {
        if self.empty_read != EmptyRead::Ignored {
            self.empty_read = EmptyRead::None;
        }
        let byte = self.unread.next().and_then(|at| self.input.get(at).copied());
        match byte {
            None | Some(CTRL_Z) => self.jobs.end(),
            Some(_) => self.jobs.begin(),
        }
        byte
    }

    /// Drops the job's output, and as much of its input as has been read.
    pub(super) fn discard_job(&mut self) {
        self.unwritten = 0..0;
        self.unflushed = false;
        self.jobs.ask_for_next();
        self.skip();
    }

    /// The room to read into, until all of the job has been discarded.
    pub(super) fn room_if_discarding(&mut self) -> Option<&mut [u8]> {
        self.jobs.is_discarding().then(|| self.room())
    }

    /// Drops what has been read and is not for the decoder.
    fn skip(&mut self) {
        let unread = self.input.get(self.unread.clone()).unwrap_or_default();
        self.unread.start += self.jobs.skip(unread);
        if self.jobs.is_discarding() && self.has_empty_read() {
            self.take_byte();
        }
    }

    fn has_empty_read(&self) -> bool {
        matches!(self.empty_read, EmptyRead::EndsJob | EmptyRead::EndedJob)
    }

    pub(super) fn did_read<E: IoError>(&mut self, result: Result<usize, E>) -> Result<(), E> {
        match unless_interrupted(result) {
            Ok(Some(count)) => {
                self.unread = 0..count;
                if self.empty_read != EmptyRead::Ignored {
                    self.empty_read = if count == 0 { EmptyRead::EndsJob } else { EmptyRead::None };
                }
                self.skip();
                Ok(())
            }
            Ok(None) => Ok(()),
            Err(error) => {
                // These two say only that the line was silent.
                if !matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::NotConnected) {
                    self.jobs.lose_bytes();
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
