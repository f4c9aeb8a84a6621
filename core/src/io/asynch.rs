//! The driver's async loops. They are the blocking ones, with `await`.

use embedded_io_async::{Read, Write};

use super::driver::{Driver, Need};
use super::error::RunError;
use crate::decoder::Decoder;

impl Driver<'_> {
    /// The async [`run`](Self::run). It is cancel-safe if the reader and the writer are.
    ///
    /// ```
    #[doc = include_str!("../../examples/async.rs")]
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault in the input, or the first read or write that fails.
    pub async fn run_async<R: Read + ?Sized, W: Write + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
        writer: &mut W,
    ) -> Result<(), RunError<R::Error, W::Error>> {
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
                Need::Nothing(outcome) => return outcome.map_err(RunError::Fault),
            }
        }
    }

    /// The async [`run_duplex`](Self::run_duplex). It is cancel-safe if the port is.
    ///
    /// # Errors
    ///
    /// As for `run`.
    pub async fn run_duplex_async<P: Read + Write + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        port: &mut P,
    ) -> Result<(), RunError<P::Error, P::Error>> {
        loop {
            match self.need(decoder) {
                Need::Read(room) => {
                    let result = port.read(room).await;
                    self.did_read(result).map_err(RunError::Read)?;
                }
                Need::Write(bytes) => {
                    let result = port.write(bytes).await;
                    self.did_write(result)?;
                }
                Need::Flush => self.did_flush(port.flush().await)?,
                Need::Nothing(outcome) => return outcome.map_err(RunError::Fault),
            }
        }
    }

    /// The async [`next_job`](Self::next_job). It is cancel-safe if the reader is.
    ///
    /// # Errors
    ///
    /// As for `next_job`.
    pub async fn next_job_async<R: Read + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
    ) -> Result<(), R::Error> {
        decoder.reset();
        self.discard_job();
        while let Some(room) = self.room_if_discarding() {
            let result = reader.read(room).await;
            self.did_read(result)?;
        }
        Ok(())
    }

    /// The async [`read_byte`](Self::read_byte). It is cancel-safe if the reader is.
    ///
    /// # Errors
    ///
    /// The reader's.
    pub async fn read_byte_async<R: Read + ?Sized>(
        &mut self,
        reader: &mut R,
    ) -> Result<Option<u8>, R::Error> {
        while let Some(room) = self.room_if_drained() {
            let result = reader.read(room).await;
            self.did_read(result)?;
        }
        Ok(self.take_byte())
    }
}
