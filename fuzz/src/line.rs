//! A serial line whose every read, write and flush does what the fuzzer says.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::Poll;

use arbitrary::Arbitrary;
use embedded_io::{ErrorKind, ErrorType, Read, Write};

/// What one call does. No failure loses a byte.
#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// It moves up to one byte more than this.
    Moves(u8),
    Interrupted,
    TimedOut,
    Fails,
    /// An async call returns `Pending` first.
    Waits,
    /// A read gives 0 bytes, if that ends no job.
    EmptyPacket,
}

#[derive(Default)]
pub struct Line {
    /// Once these are used up, every call moves all that it can.
    pub events: VecDeque<Event>,
    /// A `None` is an empty read that ends a job.
    pub input: Vec<Option<u8>>,
    pub read: usize,
    pub written: Vec<u8>,
    pub is_unflushed: bool,
    pub has_empty_packets: bool,
    pub may_read_unflushed: bool,
}

impl Line {
    /// How many bytes the next call may move.
    fn allowance(&mut self) -> Result<usize, ErrorKind> {
        match self.events.pop_front() {
            Some(Event::Moves(most)) => Ok(usize::from(most) + 1),
            Some(Event::Interrupted) => Err(ErrorKind::Interrupted),
            Some(Event::TimedOut) => Err(ErrorKind::TimedOut),
            Some(Event::Fails) => Err(ErrorKind::Other),
            Some(Event::Waits | Event::EmptyPacket) | None => Ok(usize::MAX),
        }
    }
}

/// Either half of the line, or both.
pub struct Port<'a>(pub &'a RefCell<Line>);

impl Port<'_> {
    async fn wait(&self) {
        poll_fn(|_| {
            let events = &mut self.0.borrow_mut().events;
            if events.front() != Some(&Event::Waits) {
                return Poll::Ready(());
            }
            events.pop_front();
            Poll::Pending
        })
        .await
    }
}

impl ErrorType for Port<'_> {
    type Error = ErrorKind;
}

impl Read for Port<'_> {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        assert!(line.may_read_unflushed || !line.is_unflushed, "it reads before flushing");
        let is_empty = line.has_empty_packets && line.events.front() == Some(&Event::EmptyPacket);
        let most = line.allowance()?.min(room.len());
        if is_empty {
            return Ok(0);
        }
        let rest = &line.input[line.read..];
        assert!(!rest.is_empty(), "it waits for input that will never come");
        let bytes: Vec<_> = rest.iter().take(most).map_while(|&byte| byte).collect();
        room[..bytes.len()].copy_from_slice(&bytes);
        line.read += bytes.len().max(1);
        Ok(bytes.len())
    }
}

impl Write for Port<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        let count = line.allowance()?.min(bytes.len());
        line.written.extend(&bytes[..count]);
        line.is_unflushed = true;
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        let line = &mut *self.0.borrow_mut();
        line.allowance()?;
        line.is_unflushed = false;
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
