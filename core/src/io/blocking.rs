//! The driver's blocking loops.

use embedded_io::{Read, Write};

use super::driver::{Driver, Need};
use super::error::RunError;
use crate::decoder::Decoder;

impl Driver<'_> {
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
    ) -> Result<(), RunError<R::Error, W::Error>> {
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
                Need::Nothing(outcome) => return outcome.map_err(RunError::Fault),
            }
        }
    }

    /// Does what [`run`](Self::run) does, on one port that both reads and writes.
    ///
    /// # Errors
    ///
    /// As for `run`.
    pub fn run_duplex<P: Read + Write + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        port: &mut P,
    ) -> Result<(), RunError<P::Error, P::Error>> {
        loop {
            match self.need(decoder) {
                Need::Read(room) => {
                    let result = port.read(room);
                    self.did_read(result).map_err(RunError::Read)?;
                }
                Need::Write(bytes) => {
                    let result = port.write(bytes);
                    self.did_write(result)?;
                }
                Need::Flush => self.did_flush(port.flush())?,
                Need::Nothing(outcome) => return outcome.map_err(RunError::Fault),
            }
        }
    }

    /// Gets ready for the next job, whether the last one succeeded, failed or was abandoned.
    ///
    /// It drops any output that has not been written, discards the input up to the end of that job,
    /// and resets the decoder. [`discarded`](Self::discarded) then says how much was dropped. If no
    /// job has begun, as at start-up, it discards nothing. It does not wait for the next job. Every
    /// Ctrl-Z before that job's first byte is passed over when it comes, so a sender may repeat it.
    /// An empty read still ends a job, even an empty one.
    ///
    /// A failed read may have lost the start of a job, unless its kind is `TimedOut` or
    /// `NotConnected`. So after one, this discards up to a Ctrl-Z even if no job had begun. Calling
    /// `run` again instead still passes over each leading Ctrl-Z, but decodes whatever else comes.
    ///
    /// # Errors
    ///
    /// The reader's. Once the line may have recovered, this or `run` goes on discarding.
    pub fn next_job<R: Read + ?Sized>(
        &mut self,
        decoder: &mut (impl Decoder + ?Sized),
        reader: &mut R,
    ) -> Result<(), R::Error> {
        decoder.reset();
        self.discard_job();
        while let Some(room) = self.room_if_discarding() {
            let result = reader.read(room);
            self.did_read(result)?;
        }
        Ok(())
    }

    /// Takes one byte that is not for the decoder, or `None` for an empty read.
    ///
    /// # Errors
    ///
    /// The reader's.
    pub fn read_byte<R: Read + ?Sized>(&mut self, reader: &mut R) -> Result<Option<u8>, R::Error> {
        while let Some(room) = self.room_if_drained() {
            let result = reader.read(room);
            self.did_read(result)?;
        }
        Ok(self.take_byte())
    }
}
