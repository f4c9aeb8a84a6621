//! Drives a decoder from an `embedded-io` reader to a writer.

use core::fmt;
use core::ops::Range;

use embedded_io::{Error as IoError, ErrorKind, Read, Write};

use crate::decoder::Decoder;
use crate::error::Error;
use crate::status::{End, Status};

/// Runs a decoder between a reader and a writer, through two buffers that it borrows.
///
/// It retries short and interrupted reads and writes, and flushes before it waits for input.
/// A *job* is one whole input. What the driver read past the end of one job stays for the next.
///
/// # The end of a job
///
/// A Ctrl-Z or an empty read ends a job. After either, discard up to that end with
/// [`read_byte`](Self::read_byte), and reset the decoder. The next job reads again. On a USB serial
/// port, where an empty read is only an empty packet, use [`until_ctrl_z`](Self::until_ctrl_z).
///
/// # Failed reads
///
/// The driver itself loses nothing when a read or a write fails, so `run` may be called again. But
/// a UART has lost bytes when it reports an overrun or a framing error. Going on would decode `1`,
/// a lost `2` and `3` as 13, so **discard the job**, as below. The driver retries
/// [`ErrorKind::Interrupted`], which has the same risk if your HAL uses that kind for a failed
/// transfer, as nrf-hal does. In that case, wrap its reader to report another kind.
///
/// ```
#[doc = include_str!("../examples/driver.rs")]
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

/// Why [`Driver::run`] stopped early. `R` and `W` are the reader's and the writer's errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RunError<R, W> {
    /// The input is faulty. Everything before the fault was written and flushed.
    Fault(Error),
    /// A read failed.
    Read(R),
    /// A write or a flush failed.
    Write(W),
    /// The writer took no bytes, which `embedded-io` forbids it to do.
    WriteZero,
}

/// The I/O that the driver needs next. All the logic is shared, so the blocking loop and the async
/// one differ only in their `await`s.
enum Need<'a> {
    Read(&'a mut [u8]),
    Write(&'a [u8]),
    Flush,
    Stop(Result<End, Error>),
}

impl<'a> Driver<'a> {
    /// Makes a driver for one reader and one writer. The buffers may be as small as one byte.
    pub const fn new<const I: usize, const O: usize>(
        input: &'a mut [u8; I],
        output: &'a mut [u8; O],
    ) -> Self {
        const { assert!(I > 0 && O > 0, "a buffer needs at least one byte") };
        let empty_read = EmptyRead::None;
        Self { input, output, unread: 0..0, unwritten: 0..0, unflushed: false, empty_read }
    }

    /// Lets only Ctrl-Z end a job. An empty read is then tried again at once, so the reader must
    /// wait when it has nothing.
    #[must_use]
    pub const fn until_ctrl_z(mut self) -> Self {
        self.empty_read = EmptyRead::Ignored;
        self
    }

    /// Decodes until the format or the input ends.
    ///
    /// # Errors
    ///
    /// The first fault in the input, or the first read or write that fails.
    pub fn run<R: Read + ?Sized, W: Write + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
        writer: &mut W,
    ) -> Result<End, RunError<R::Error, W::Error>> {
        loop {
            match self.need(decoder) {
                Need::Read(room) => {
                    let result = reader.read(room);
                    self.did_read(result).map_err(RunError::Read)?;
                }
                Need::Write(bytes) => {
                    let result = writer.write(bytes);
                    self.did_write(result)?;
                }
                Need::Flush => self.did_flush(writer.flush())?,
                Need::Stop(outcome) => return outcome.map_err(RunError::Fault),
            }
        }
    }

    /// Takes one byte that is not for the decoder, or `None` for an empty read.
    ///
    /// # Errors
    ///
    /// The reader's.
    pub fn read_byte<R: Read + ?Sized>(&mut self, reader: &mut R) -> Result<Option<u8>, R::Error> {
        while self.must_read() {
            let result = reader.read(self.input);
            self.did_read(result)?;
        }
        Ok(self.take_byte())
    }

    /// What has been read from the reader and not used.
    pub fn unread(&self) -> &[u8] {
        self.input.get(self.unread.clone()).unwrap_or_default()
    }

    /// Decodes more if all earlier output has been written, and returns the I/O to do next.
    fn need(&mut self, decoder: &mut (impl Decoder + ?Sized)) -> Need<'_> {
        if self.unwritten.is_empty() {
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
        Need::Stop(outcome)
    }

    fn must_read(&self) -> bool {
        self.unread.is_empty() && matches!(self.empty_read, EmptyRead::Ignored | EmptyRead::None)
    }

    fn take_byte(&mut self) -> Option<u8> {
        if self.empty_read != EmptyRead::Ignored {
            self.empty_read = EmptyRead::None;
        }
        self.input.get(self.unread.next()?).copied()
    }

    fn did_read<E: IoError>(&mut self, result: Result<usize, E>) -> Result<(), E> {
        if let Some(count) = unless_interrupted(result)? {
            self.unread = 0..count;
            if self.empty_read != EmptyRead::Ignored {
                self.empty_read = if count == 0 { EmptyRead::EndsJob } else { EmptyRead::None };
            }
        }
        Ok(())
    }

    fn did_write<R, W: IoError>(&mut self, result: Result<usize, W>) -> Result<(), RunError<R, W>> {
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

    fn did_flush<R, W: IoError>(&mut self, result: Result<(), W>) -> Result<(), RunError<R, W>> {
        self.unflushed = unless_interrupted(result).map_err(RunError::Write)?.is_none();
        Ok(())
    }
}

#[cfg(feature = "async")]
impl Driver<'_> {
    /// The async [`run`](Self::run). It is cancel-safe if the reader and the writer are.
    ///
    /// ```
    #[doc = include_str!("../examples/async.rs")]
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault in the input, or the first read or write that fails.
    pub async fn run_async<
        R: embedded_io_async::Read + ?Sized,
        W: embedded_io_async::Write + ?Sized,
    >(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
        writer: &mut W,
    ) -> Result<End, RunError<R::Error, W::Error>> {
        loop {
            match self.need(decoder) {
                Need::Read(room) => {
                    let result = reader.read(room).await;
                    self.did_read(result).map_err(RunError::Read)?;
                }
                Need::Write(bytes) => {
                    let result = writer.write(bytes).await;
                    self.did_write(result)?;
                }
                Need::Flush => self.did_flush(writer.flush().await)?,
                Need::Stop(outcome) => return outcome.map_err(RunError::Fault),
            }
        }
    }

    /// The async [`read_byte`](Self::read_byte).
    ///
    /// # Errors
    ///
    /// The reader's.
    pub async fn read_byte_async<R: embedded_io_async::Read + ?Sized>(
        &mut self,
        reader: &mut R,
    ) -> Result<Option<u8>, R::Error> {
        while self.must_read() {
            let result = reader.read(self.input).await;
            self.did_read(result)?;
        }
        Ok(self.take_byte())
    }
}

/// Turns an interruption into `Ok(None)`, after which the same I/O is tried again.
fn unless_interrupted<T, E: IoError>(result: Result<T, E>) -> Result<Option<T>, E> {
    match result {
        Err(error) if error.kind() == ErrorKind::Interrupted => Ok(None),
        result => result.map(Some),
    }
}

impl<R: fmt::Display, W: fmt::Display> fmt::Display for RunError<R, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fault(error) => error.fmt(f),
            Self::Read(error) => write!(f, "cannot read: {error}"),
            Self::Write(error) => write!(f, "cannot write: {error}"),
            Self::WriteZero => f.write_str("cannot write: no bytes were taken"),
        }
    }
}

impl<R: core::error::Error, W: core::error::Error> core::error::Error for RunError<R, W> {}
