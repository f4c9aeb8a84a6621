//! What every board runs: job after job over a serial line.
//!
//! A job is a letter, the input, and Ctrl-Z. The letter is `v`, `p` or `c` for a format, or `a` to
//! have it detected. The answer is the output and Ctrl-Z, with one line in the log. Whatever goes
//! wrong, the rest of the job is discarded. A stray byte from power-up is a job of its own once a
//! Ctrl-Z ends it, and gets an answer. An empty job is ignored.
//!
//! The three `serve` functions do the same, each through one of the core's interfaces.

#![no_std]

mod overrun;

use core::cell::Cell;

use decifra_core::cube::Walk;
use decifra_core::io::{Driver, RunError};
use decifra_core::vm::Memory;
use decifra_core::{Auto, CTRL_Z, Decoder, End, Format};
use defmt_semihosting as _;
pub use overrun::Overrun;

const BUFFER: usize = 64;

/// Serves jobs with the byte iterators. `receive` waits for a byte.
pub fn serve_bytes(
    memory: &mut impl Memory,
    mut receive: impl FnMut() -> Result<u8, Overrun>,
    mut send: impl FnMut(u8),
) -> ! {
    let decoder = &mut ready(memory);
    loop {
        // The decoder takes an overrun for the end of the input, so its output after
        // one is dropped.
        let (lost, ended) = (Cell::new(false), Cell::new(false));
        let mut job = core::iter::from_fn(|| {
            let byte = receive().inspect_err(|_| lost.set(true)).ok()?;
            ended.set(byte == CTRL_Z);
            Some(byte)
        });
        let letter = job.next();
        if letter == Some(CTRL_Z) {
            continue;
        }
        if start(decoder, letter) {
            let mut output = decoder.bytes(&mut job);
            let mut before_gap = output.by_ref().take_while(|_| !lost.get());
            let sent = before_gap.try_for_each(|byte| byte.map(&mut send));
            log::<_, ()>(match sent {
                _ if lost.get() => Err(RunError::Read(Overrun)),
                Ok(()) => Ok(output.end().unwrap_or(End::Complete)),
                Err(error) => Err(RunError::Fault(error)),
            });
        }
        while !ended.get() {
            job.next();
        }
        send(CTRL_Z);
    }
}

/// Serves jobs with the blocking driver.
pub fn serve<R, W>(memory: &mut impl Memory, reader: &mut R, writer: &mut W) -> !
where
    R: embedded_io::Read<Error: defmt::Format>,
    W: embedded_io::Write<Error: defmt::Format>,
{
    let (mut input, mut output) = ([0; BUFFER], [0; BUFFER]);
    let mut driver = Driver::new(&mut input, &mut output).until_ctrl_z();
    let decoder = &mut ready(memory);
    // This line's only error is an overrun, which does not last, so trying again is safe.
    while driver.next_job(decoder, reader).is_err() {}
    loop {
        if start(decoder, driver.read_byte(reader).ok().flatten()) {
            log(driver.run(decoder, reader, writer));
        }
        while driver.next_job(decoder, reader).is_err() {}
        _ = writer.write(&[CTRL_Z]);
        _ = writer.flush();
    }
}

/// Serves jobs with the async driver, on one port that both reads and writes.
pub async fn serve_async<P>(memory: &mut impl Memory, port: &mut P) -> !
where
    P: embedded_io_async::Read<Error: defmt::Format> + embedded_io_async::Write,
{
    let (mut input, mut output) = ([0; BUFFER], [0; BUFFER]);
    let mut driver = Driver::new(&mut input, &mut output).until_ctrl_z();
    let decoder = &mut ready(memory);
    while driver.next_job_async(decoder, port).await.is_err() {}
    loop {
        if start(decoder, driver.read_byte_async(port).await.ok().flatten()) {
            log(driver.run_duplex_async(decoder, port).await);
        }
        while driver.next_job_async(decoder, port).await.is_err() {}
        _ = port.write(&[CTRL_Z]).await;
        _ = port.flush().await;
    }
}

#[inline(never)] // Or its temporary copy of the decoder would stay on the stack.
fn ready<M: Memory>(memory: &mut M) -> Auto<'_, M> {
    defmt::info!("ready");
    Auto::new(memory, Walk::Zigzag)
}

/// Resets the decoder for the job that starts with `letter`, and says whether there is such a job.
#[inline(never)] // As for `ready`.
fn start(decoder: &mut Auto<'_, impl Memory>, letter: Option<u8>) -> bool {
    match letter {
        Some(b'a') => decoder.reset(),
        Some(b'v') => decoder.reset_as(Format::Vm),
        Some(b'p') => decoder.reset_as(Format::Plang),
        Some(b'c') => decoder.reset_as(Format::Cube),
        _ => {
            defmt::warn!("discarded a job with no format");
            return false;
        }
    }
    true
}

fn log<R: defmt::Format, W: defmt::Format>(outcome: Result<End, RunError<R, W>>) {
    match outcome {
        Ok(End::NoFinalZero) => defmt::warn!("done: NoFinalZero"),
        Ok(_) => defmt::info!("done: Complete"),
        Err(RunError::Fault(error)) => defmt::error!("fault at {}", error),
        Err(other) => defmt::error!("the line failed: {}", other),
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panic");
    loop {}
}
