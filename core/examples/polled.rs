//! A server in a loop that does other work: `cargo run --example polled`.

use decifra_core::{Decoder, Server, ServerStatus, plang::Plang};
use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};

/// It never waits for input. `work` does a little of your other work, and returns the time in
/// milliseconds, or `None` to stop.
pub fn run(
    decoder: impl Decoder,
    mut uart: impl Read + ReadReady + Write,
    mut work: impl FnMut() -> Option<u32>,
) {
    let mut server = Server::new(decoder);
    let mut input = [0; 16];
    // A USB packet has 64 bytes, and the PC holds a full one back until a shorter one follows.
    let mut output = [0; 63];
    let mut last_heard = 0;
    while let Some(now) = work() {
        let read = match uart.read_ready() {
            Ok(true) => uart.read(&mut input),
            Ok(false) => Ok(0),
            Err(error) => Err(error),
        };
        match read {
            Ok(1..) => last_heard = now,
            // A sender that is silent for five seconds has gone, so its job is abandoned.
            Ok(0) if server.has_open_job() && now.wrapping_sub(last_heard) > 5000 => server.reset(),
            Ok(0) => {}
            Err(_) => server.lose_bytes(),
        }
        let mut unread = &input[..read.unwrap_or(0)];
        loop {
            let progress = server.step(unread, &mut output);
            unread = &unread[progress.read..];
            let mut unsent = &output[..progress.written];
            while !unsent.is_empty() {
                // If a write fails, the reply's checksum tells the sender.
                let Ok(count) = uart.write(unsent) else { break };
                unsent = &unsent[count..];
            }
            match progress.status {
                ServerStatus::NeedsInput => break,
                ServerStatus::NeedsRoom => {}
                // A flush may wait, and bytes would be lost meanwhile. So it comes only after a reply.
                ServerStatus::Replied(_) => _ = uart.flush(),
            }
        }
    }
}

fn main() {
    let mut clock = 0..10;
    run(Plang::new(), StandIn(b"pBpv\x1a"), || clock.next());
    println!();
}

/// It stands in for a UART: it receives these bytes, and prints what is sent.
struct StandIn(&'static [u8]);

impl ErrorType for StandIn {
    type Error = ErrorKind;
}

impl ReadReady for StandIn {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        Ok(!self.0.is_empty())
    }
}

impl Read for StandIn {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        let Ok(count) = self.0.read(room);
        Ok(count)
    }
}

impl Write for StandIn {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        print!("{}", bytes.escape_ascii());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
