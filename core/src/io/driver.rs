//! One input, from a reader to a writer.

use embedded_io::{Error, Read, Write};

use super::buffers::{Buffers, Need, do_io, may_have_lost_bytes};
use super::error::RunError;
use crate::decoder::Decoder;
use crate::decoder::Status;
use crate::stream::CTRL_Z;

/// Decodes one input from a reader to a writer, through two buffers that it borrows.
///
/// An empty read or a Ctrl-Z ends the input, as for a file. It flushes before each read. On a serial
/// line, where an empty read ends nothing, use [`SerialServer`](super::SerialServer).
///
/// ```
#[doc = include_str!("../../examples/driver.rs")]
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Driver<'a> {
    buffers: Buffers<&'a mut [u8]>,
    has_ended: bool,
    has_lost_bytes: bool,
}

impl<'a> Driver<'a> {
    /// Makes a driver for one input. The buffers may be as small as one byte.
    pub const fn new<const I: usize, const O: usize>(
        input: &'a mut [u8; I],
        output: &'a mut [u8; O],
    ) -> Self {
        const { assert!(I > 0 && O > 0, "a buffer needs at least one byte") };
        Self { buffers: Buffers::new(input, output), has_ended: false, has_lost_bytes: false }
    }

    /// Decodes until the input ends.
    ///
    /// # Errors
    ///
    /// The first fault in the input, or the first read or write that fails. After a failed write or
    /// a read that timed out, calling again goes on. After any other failed read, bytes may be
    /// missing, so every later call gives [`RunError::Lost`].
    pub fn run<R: Read + ?Sized, W: Write + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
        writer: &mut W,
    ) -> Result<(), RunError<R::Error, W::Error>> {
        do_io!(self.need(decoder), reader, writer)
    }

    /// Does what [`run`](Self::run) does, on one port that both reads and writes.
    pub fn run_duplex<P: Read + Write + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        port: &mut P,
    ) -> Result<(), RunError<P::Error, P::Error>> {
        do_io!(self.need(decoder), port, port)
    }

    /// The async [`run`](Self::run). It is cancel-safe if the reader and the writer are.
    #[cfg(feature = "async")]
    pub async fn run_async<
        R: embedded_io_async::Read + ?Sized,
        W: embedded_io_async::Write + ?Sized,
    >(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
        writer: &mut W,
    ) -> Result<(), RunError<R::Error, W::Error>> {
        do_io!(self.need(decoder), reader, writer, await)
    }

    /// The async [`run_duplex`](Self::run_duplex). It is cancel-safe if the port is.
    #[cfg(feature = "async")]
    pub async fn run_duplex_async<
        P: embedded_io_async::Read + embedded_io_async::Write + ?Sized,
    >(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        port: &mut P,
    ) -> Result<(), RunError<P::Error, P::Error>> {
        do_io!(self.need(decoder), port, port, await)
    }

    fn need<R, W>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
    ) -> Need<'_, Result<(), RunError<R, W>>> {
        if self.has_lost_bytes {
            return Need::Nothing(Err(RunError::Lost));
        } else if self.buffers.has_unwritten() {
            return Need::Write(self.buffers.unwritten());
        }
        let status = self.buffers.step(|unread, room| {
            decoder.decode(if self.has_ended { &[CTRL_Z] } else { unread }, room)
        });
        match status {
            _ if self.buffers.has_unwritten() => Need::Write(self.buffers.unwritten()),
            _ if self.buffers.is_unflushed => Need::Flush,
            Status::NeedsInput | Status::NeedsRoom => Need::Read(self.buffers.input),
            Status::Done(_) => Need::Nothing(Ok(())),
            Status::Failed(error) => Need::Nothing(Err(RunError::Fault(error))),
        }
    }

    fn did_read<R: Error, W>(&mut self, result: Result<usize, R>) -> Result<(), RunError<R, W>> {
        self.has_lost_bytes = result.as_ref().is_err_and(may_have_lost_bytes);
        self.has_ended = result.map_err(RunError::Read)? == 0;
        Ok(())
    }
}
