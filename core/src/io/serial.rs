//! Job after job, on a serial port.

use embedded_io::{Error, Read, Write};

use super::buffers::{Buffers, Need, do_io, may_have_lost_bytes};
use super::error::RunError;
use crate::server::{JobDecoder, Outcome, Server, ServerStatus};

/// A full-speed USB packet. Some readers refuse to split one. A PC holds a full one back until a
/// shorter one follows, so every write is shorter.
const PACKET: usize = 64;

/// A [`Server`] on an `embedded-io` port. Each call serves one job.
///
/// Only a Ctrl-Z ends a job. It flushes once, at the end of each reply, since a flush that waits
/// would hold up the reading of the job. It never writes more than 63 bytes at once.
///
/// The UARTE writer of nrf-hal 0.19 panics on a write that is shorter than its free buffer. Give it
/// a transmit buffer of one byte.
///
/// ```
/// use decifra_core::{Outcome, io::SerialServer, plang::Plang};
///
/// // Slices stand in for the two halves of a UART.
/// let mut sent = [0; 25];
/// let mut server = SerialServer::new(Plang::new());
/// assert_eq!(server.serve(&mut &b"pBpv\x1a"[..], &mut &mut sent[..]), Ok(Outcome::Ok));
/// assert_eq!(&sent, b"Oi\n\x1aok af3c8bd1 d06d2a1f\n");
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct SerialServer<D> {
    /// What the server's last step returned.
    status: ServerStatus<()>,
    buffers: Buffers<[u8; PACKET], [u8; PACKET - 1]>,
    server: Server<D>,
}

impl<D: JobDecoder> SerialServer<D> {
    /// Makes a server that waits for its first job.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(decoder: D) -> Self {
        Self {
            status: ServerStatus::NeedsInput,
            buffers: Buffers::new([0; _], [0; _]),
            server: Server::new(decoder),
        }
    }

    /// Returns true from the first byte of a job to the end of its reply. A caller can time that.
    pub fn has_open_job(&self) -> bool {
        self.server.has_open_job()
    }

    /// Gives back the decoder. Any bytes that wait in the server's buffers are dropped.
    ///
    /// ```
    /// use decifra_core::{Decoder, io::SerialServer, plang::Plang};
    ///
    /// let mut server = SerialServer::new(Plang::new());
    /// _ = server.serve(&mut &b"pBpv\x1a"[..], &mut &mut [0; 32][..]);
    /// assert_eq!(server.into_inner().place().column, 5);
    /// ```
    pub fn into_inner(self) -> D {
        self.server.into_inner()
    }

    /// The server inside, which has the decoder, and can abandon an open job.
    ///
    /// ```
    /// use decifra_core::{io::{RunError, SerialServer}, plang::Plang};
    ///
    /// let mut serial = SerialServer::new(Plang::new());
    /// assert_eq!(serial.serve(&mut &b"pB"[..], &mut &mut [0; 9][..]), Err(RunError::ReadZero));
    /// assert!(serial.has_open_job());
    /// serial.server().reset();
    /// assert!(!serial.has_open_job());
    /// ```
    pub fn server(&mut self) -> &mut Server<D> {
        &mut self.server
    }

    /// Reads one job, and returns its outcome once all of its reply has been written and flushed.
    ///
    /// # Errors
    ///
    /// The first read or write that fails or moves no bytes. Calling again goes on with the same
    /// job. After a failed read of any kind but `TimedOut`, its outcome is [`Outcome::Lost`]. If a
    /// failed write has sent some bytes, they are sent twice, and the reply fails the sender's check.
    pub fn serve<R: Read + ?Sized, W: Write + ?Sized>(
        &mut self,
        reader: &mut R,
        writer: &mut W,
    ) -> Result<Outcome, RunError<R::Error, W::Error>> {
        do_io!(self.need(), reader, writer)
    }

    /// Does what [`serve`](Self::serve) does, on one port that both reads and writes.
    pub fn serve_duplex<P: Read + Write + ?Sized>(
        &mut self,
        port: &mut P,
    ) -> Result<Outcome, RunError<P::Error, P::Error>> {
        do_io!(self.need(), port, port)
    }

    /// The async [`serve`](Self::serve). It is cancel-safe if the reader and the writer are.
    #[cfg(feature = "async")]
    pub async fn serve_async<
        R: embedded_io_async::Read + ?Sized,
        W: embedded_io_async::Write + ?Sized,
    >(
        &mut self,
        reader: &mut R,
        writer: &mut W,
    ) -> Result<Outcome, RunError<R::Error, W::Error>> {
        do_io!(self.need(), reader, writer, await)
    }

    /// The async [`serve_duplex`](Self::serve_duplex). It is cancel-safe if the port is.
    #[cfg(feature = "async")]
    pub async fn serve_duplex_async<
        P: embedded_io_async::Read + embedded_io_async::Write + ?Sized,
    >(
        &mut self,
        port: &mut P,
    ) -> Result<Outcome, RunError<P::Error, P::Error>> {
        do_io!(self.need(), port, port, await)
    }

    #[inline(always)]
    fn need<E>(&mut self) -> Need<'_, Result<Outcome, E>> {
        while !self.buffers.has_unwritten() {
            match self.status {
                ServerStatus::NeedsInput if !self.buffers.has_unread() => {
                    return Need::Read(&mut self.buffers.input);
                }
                ServerStatus::NeedsInput | ServerStatus::NeedsRoom => {
                    self.status =
                        self.buffers.step(|unread, room| self.server.advance(unread, room));
                }
                ServerStatus::Replied(()) if self.buffers.is_unflushed => return Need::Flush,
                ServerStatus::Replied(()) => {
                    self.status = ServerStatus::NeedsInput;
                    return Need::Nothing(Ok(self.server.outcome()));
                }
            }
        }
        Need::Write(self.buffers.unwritten())
    }

    fn did_read<R: Error, W>(&mut self, result: Result<usize, R>) -> Result<(), RunError<R, W>> {
        if result.as_ref().is_err_and(may_have_lost_bytes) {
            self.server.lose_bytes();
        }
        match result.map_err(RunError::Read)? {
            0 => Err(RunError::ReadZero),
            _ => Ok(()),
        }
    }
}
