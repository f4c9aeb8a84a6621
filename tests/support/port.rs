//! A serial port that is as awkward as a script says, and the four ways to call on it.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use decifra_core::io::{Driver, RunError, SerialServer};
use decifra_core::{Decoder, Outcome};
use embassy_futures::yield_now;
use embedded_io::{ErrorKind, ErrorType, Read, Write};

/// What a read or a write does. A flush only fails or succeeds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// It moves up to this many bytes, which may be none.
    Moves(usize),
    /// It moves nothing, and fails.
    Fails(ErrorKind),
    /// A write sends up to this many bytes, and then fails without saying so, as one by DMA can.
    FailsAfter(usize),
}

impl Call {
    /// The call that a random byte stands for.
    pub fn of(byte: u8) -> Self {
        match byte {
            0 => Self::FailsAfter(usize::MAX),
            1..4 => Self::FailsAfter(usize::from(byte).pow(2)),
            4 => Self::Fails(ErrorKind::Interrupted),
            5 => Self::Fails(ErrorKind::Other),
            6..32 => Self::Fails(ErrorKind::TimedOut),
            _ => Self::Moves(usize::from(byte % 16).pow(2) / 2),
        }
    }
}

/// Once a script is used up, each call moves all that it can. A read with no input left then fails.
#[derive(Debug, Default)]
pub struct Wire {
    /// All that the other end sends.
    pub input: Vec<u8>,
    /// The script of the reads.
    pub reads: VecDeque<Call>,
    /// The script of the writes and the flushes.
    pub writes: VecDeque<Call>,
    /// How much of the input has been read.
    pub read: usize,
    /// All that has been written.
    pub written: Vec<u8>,
    /// How much had been read at each read that failed, unless it timed out.
    pub losses: Vec<usize>,
    /// How much had been written at each flush that succeeded.
    pub flushes: Vec<usize>,
    /// Whether a read has come while written bytes were not flushed.
    pub has_read_unflushed: bool,
    /// Whether each async call returns `Pending` once, before it does anything.
    pub waits: bool,
}

/// Either half of a line, or both.
#[derive(Clone, Copy, Debug)]
pub struct Port<'a>(pub &'a RefCell<Wire>);

impl ErrorType for Port<'_> {
    type Error = ErrorKind;
}

impl Read for Port<'_> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        line.has_read_unflushed |= line.flushes.last().unwrap_or(&0) < &line.written.len();
        let rest = &line.input[line.read..];
        let error = match line.reads.pop_front() {
            Some(Call::Fails(kind)) => kind,
            None if rest.is_empty() => ErrorKind::NotConnected,
            call => {
                let most = if let Some(Call::Moves(most)) = call { most } else { usize::MAX };
                let count = most.min(room.len()).min(rest.len());
                room[..count].copy_from_slice(&rest[..count]);
                line.read += count;
                return Ok(count);
            }
        };
        line.losses.extend((error != ErrorKind::TimedOut).then_some(line.read));
        Err(error)
    }
}

impl Write for Port<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        let (most, result) = match line.writes.pop_front() {
            None => (usize::MAX, Ok(())),
            Some(Call::Moves(most)) => (most, Ok(())),
            Some(Call::Fails(kind)) => (0, Err(kind)),
            Some(Call::FailsAfter(most)) => (most, Err(ErrorKind::Other)),
        };
        let count = most.min(bytes.len());
        line.written.extend(&bytes[..count]);
        result.map(|()| count)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        if let Some(Call::Fails(kind)) = line.writes.pop_front() {
            return Err(kind);
        }
        line.flushes.push(line.written.len());
        Ok(())
    }
}

impl embedded_io_async::Read for Port<'_> {
    async fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        self.wait().await;
        Read::read(self, room)
    }
}

impl embedded_io_async::Write for Port<'_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.wait().await;
        Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        self.wait().await;
        Write::flush(self)
    }
}

/// What a call returns. It is `None` if the call was async, and was dropped while it waited.
pub type Called<T> = Option<Result<T, RunError<ErrorKind, ErrorKind>>>;

impl Port<'_> {
    async fn wait(&self) {
        if self.0.borrow().waits {
            yield_now().await;
        }
    }

    /// Calls one of a driver's four methods, which `way` chooses.
    pub fn run(
        mut self,
        way: u8,
        driver: &mut Driver<'_>,
        decoder: &mut dyn Decoder,
    ) -> Called<()> {
        let writer = &mut { self };
        match way % 4 {
            0 => Some(driver.run(decoder, &mut self, writer)),
            1 => Some(driver.run_duplex(decoder, &mut self)),
            2 => poll_briefly(driver.run_async(decoder, &mut self, writer)),
            _ => poll_briefly(driver.run_duplex_async(decoder, &mut self)),
        }
    }

    /// The same for a server.
    pub fn serve(mut self, way: u8, server: &mut SerialServer<impl Decoder>) -> Called<Outcome> {
        let writer = &mut { self };
        match way % 4 {
            0 => Some(server.serve(&mut self, writer)),
            1 => Some(server.serve_duplex(&mut self)),
            2 => poll_briefly(server.serve_async(&mut self, writer)),
            _ => poll_briefly(server.serve_duplex_async(&mut self)),
        }
    }
}

/// Polls `future` twice, and drops it if it is still waiting.
fn poll_briefly<T>(future: impl Future<Output = T>) -> Option<T> {
    let mut future = pin!(future);
    let context = &mut Context::from_waker(Waker::noop());
    (0..2).find_map(|_| match future.as_mut().poll(context) {
        Poll::Ready(outcome) => Some(outcome),
        Poll::Pending => None,
    })
}
