//! Job after job through the driver, on ports that fail, wait and are cancelled.

use std::collections::VecDeque;

use decifra_core::cube::{Cube, Walk};
use decifra_core::io::{Driver, RunError};
use decifra_core::plang::Plang;
use decifra_core::vm::Trie;
use decifra_core::{Auto};
use decifra_tests::damage::damaged;
use decifra_tests::inputs::valid;
use decifra_tests::{Format, poll_briefly, reference, with_decoder};
use embassy_futures::yield_now;
use embedded_io::{ErrorKind, ErrorType, Read, Write};
use fastrand::Rng;

/// One port for both directions. Once its reads are used up, it is unplugged.
#[derive(Default)]
struct Port {
    reads: VecDeque<Result<Vec<u8>, ErrorKind>>,
    failing_writes: u32,
    written: Vec<u8>,
    /// How much had been written at each flush.
    flushes: Vec<usize>,
}

impl Port {
    fn new<const N: usize>(reads: [Result<&str, ErrorKind>; N]) -> Self {
        Self { reads: reads.map(|read| read.map(Vec::from)).into(), ..Self::default() }
    }
}

impl ErrorType for Port {
    type Error = ErrorKind;
}

impl Read for Port {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        let bytes = self.reads.pop_front().ok_or(ErrorKind::NotConnected)??;
        room[..bytes.len()].copy_from_slice(&bytes);
        Ok(bytes.len())
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        if self.failing_writes > 0 {
            self.failing_writes -= 1;
            return Err(ErrorKind::Other);
        }
        let count = bytes.len().min(7);
        self.written.extend(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.flushes.push(self.written.len());
        Ok(())
    }
}

/// Each call returns `Pending` once before it does anything, so it is safe to cancel.
impl embedded_io_async::Read for Port {
    async fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        yield_now().await;
        Read::read(self, room)
    }
}

impl embedded_io_async::Write for Port {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        yield_now().await;
        Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        yield_now().await;
        Ok(())
    }
}

/// Serves jobs of any format until the port is unplugged, and returns all that was written.
fn serve(mut port: Port) -> String {
    let (mut input, mut output) = ([0; 64], [0; 128]);
    let mut driver = Driver::new(&mut input, &mut output);
    let mut memory = Trie::<8>::new();
    let decoder = &mut Auto::new(&mut memory, Walk::Zigzag);
    loop {
        let outcome = driver.next_job(decoder, &mut port).map_err(RunError::Read);
        let outcome = outcome.and_then(|()| driver.run_duplex(decoder, &mut port));
        if outcome == Err(RunError::Read(ErrorKind::NotConnected)) {
            return String::from_utf8(port.written).unwrap();
        }
    }
}

#[test]
fn the_output_of_a_discarded_job_is_dropped() {
    let port = Port::new([Ok("3 N 2 7 8\n\x1apBpv\n\x1a")]);
    assert_eq!(serve(Port { failing_writes: 1, ..port }), "Oi\n");
}

#[test]
fn a_job_that_may_have_lost_bytes_is_discarded_and_no_other() {
    let (overrun, silence) = (Err(ErrorKind::Other), Err(ErrorKind::TimedOut));
    for (reads, output) in [
        ([Ok("pa"), overrun, Ok("pb\x1apc\x1a")], "np\n"),
        ([Ok("pa\x1a"), overrun, Ok("pb\x1apc\x1a")], "n\np\n"),
        ([Ok("pa\x1a"), overrun, Ok("\x1apb\x1a")], "n\no\n"),
        ([Ok("pa\x1a"), silence, Ok("pb\x1a")], "n\no\n"),
        ([Ok("x "), silence, Ok("pb\x1apc\x1a")], "p\n"),
        ([Ok("x pa"), Ok(""), Ok("pb\x1a")], "o\n"),
        ([Ok("pa"), Ok(""), Ok("pb\x1a")], "n\no\n"),
    ] {
        assert_eq!(serve(Port::new(reads)), output, "{reads:?}");
    }
}

#[test]
fn a_read_error_is_returned_instead_of_retried() {
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    let (decoder, port) = (&mut Plang::new(), &mut Port::new([Ok("x")]));
    assert!(matches!(driver.run_duplex(decoder, port), Err(RunError::Fault(_))));
    assert_eq!(driver.next_job(decoder, port), Err(ErrorKind::NotConnected));
}

#[test]
fn empty_jobs_are_passed_over_however_they_are_cut() {
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    let reads = ["\x1a", "\x1a1 N 1 1\x1a\x1a", "\x1a", "\x1a\x1a2 N 1 8\x1a"];
    let (decoder, port) = (&mut Cube::default(), &mut Port::new(reads.map(Ok)));
    for _ in 0..2 {
        // A second call finds no job begun, and so discards nothing.
        driver.next_job(decoder, port).and_then(|()| driver.next_job(decoder, port)).unwrap();
        assert_eq!(driver.run_duplex(decoder, port), Ok(()));
    }
    assert!(port.written.ends_with(b"(1,1,1)\n2x2x2\n8 corresponde a (1,1,2)\n"));
}

#[test]
fn running_again_after_a_failed_read_reports_no_job_that_was_not_sent() {
    let overrun = Err(ErrorKind::Other);
    // The read fails while the next job is awaited, or while the last is being discarded.
    for reads in [
        [Ok("x\x1a"), overrun, Ok("\x1a"), Ok("\x1apBpv\x1a")],
        [Ok("x"), overrun, Ok("pa"), Ok("\x1apBpv\x1a")],
    ] {
        let (mut input, mut output) = ([0; 16], [0; 16]);
        let mut driver = Driver::new(&mut input, &mut output);
        let (decoder, port) = (&mut Plang::new(), &mut Port::new(reads));
        assert!(matches!(driver.run_duplex(decoder, port), Err(RunError::Fault(_))));
        let failed = driver.next_job(decoder, port).map_err(RunError::Read);
        let failed = failed.and_then(|()| driver.run_duplex(decoder, port));
        assert_eq!(failed, Err(RunError::Read(ErrorKind::Other)));
        assert_eq!(driver.run_duplex(decoder, port), Ok(()));
        assert_eq!(port.written, b"Oi\n");
    }
}

#[test]
fn what_is_discarded_is_counted_across_failed_reads() {
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output);
    let silence = Err(ErrorKind::TimedOut);
    let reads = [Ok("1 N 1 1\n2 N"), silence, Ok(" 1 8\x1a1 N 1 1 \r\n\x1a")];
    let (decoder, port) = (&mut Cube::default(), &mut Port::new(reads));
    for discarded in [4, 0] {
        assert_eq!(driver.run_duplex(decoder, port), Ok(()));
        while driver.next_job(decoder, port).is_err() {}
        assert_eq!(driver.discarded(), discarded);
    }
}

#[test]
fn flush_per_job_flushes_once_after_each_job() {
    let (mut input, mut output) = ([0; 16], [0; 16]);
    let mut driver = Driver::new(&mut input, &mut output).flush_per_job();
    let reads = ["pa", "pb", "\x1apc", "pdx", "\x1a"].map(Ok);
    let (decoder, port) = (&mut Plang::new(), &mut Port::new(reads));
    for succeeds in [true, false] {
        driver.next_job(decoder, port).unwrap();
        assert_eq!(driver.run_duplex(decoder, port).is_ok(), succeeds);
    }
    assert_eq!(port.flushes, [3, 5]);
}

#[test]
fn cancelling_at_any_wait_loses_nothing() {
    let mut cancellations = 0;
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let jobs = [(); 3].map(|()| damaged(valid(Format::Auto, rng, 20), rng));
        let jobs = jobs.iter().flat_map(|text| text.split(|&byte| byte == 0x1A));
        let jobs: Vec<_> = jobs.filter(|job| !job.is_empty()).collect();
        let text: Vec<u8> = jobs.iter().flat_map(|job| [job, &b"\x1a\x1a"[..]].concat()).collect();
        let reads = text.chunks(rng.usize(1..=16)).map(|read| Ok(read.to_vec())).collect();
        let (port, sender) = (&mut Port { reads, ..Port::default() }, &mut Port::default());
        let (mut input, mut output) = ([0; 16], [0; 16]);
        let mut driver = Driver::new(&mut input, &mut output);
        with_decoder(Format::Auto, |decoder| {
            for _ in &jobs {
                while poll_briefly(rng.u8(1..4), driver.next_job_async(decoder, port)).is_none() {}
                while match seed % 2 {
                    0 => poll_briefly(rng.u8(1..4), driver.run_async(decoder, port, sender))
                        .is_none(),
                    _ => {
                        poll_briefly(rng.u8(1..4), driver.run_duplex_async(decoder, port)).is_none()
                    }
                } {
                    cancellations += 1;
                }
            }
        });
        let expected = jobs.iter().flat_map(|job| reference(Format::Auto, job).output);
        assert!(port.written.iter().chain(&sender.written).copied().eq(expected), "seed {seed}");
    }
    assert!(cancellations > 1000);
}
