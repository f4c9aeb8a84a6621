//! What every board runs: job after job over a serial line.
//!
//! A job is a letter (`v`, `p` or `c`), the input, and Ctrl-Z. The answer is the output and
//! Ctrl-Z, with one line in the log. Whatever goes wrong, the rest of the job is discarded, so a
//! sender that starts with a Ctrl-Z is also rid of any stray byte from power-up.
//!
//! The three `serve` functions do the same, each through one of the core's interfaces.

#![no_std]

use decifra_core::cube::{Cube, Walk};
use decifra_core::io::{Driver, RunError};
use decifra_core::plang::Plang;
use decifra_core::vm::{Memory, Vm};
use decifra_core::{CTRL_Z, Decoder, End, Error, Place};
use defmt::Format;
use defmt_semihosting as _;
use static_cell::{ConstStaticCell, StaticCell};

/// Whichever memory the board has room for.
type Cells = dyn Memory + Send;

const BUFFER: usize = 64;

/// Serves jobs with the byte iterators. `receive` waits for a byte.
pub fn serve_bytes(
    memory: &'static mut Cells,
    mut receive: impl FnMut() -> u8,
    mut send: impl FnMut(u8),
) -> ! {
    let mut decoders = Decoders::new(memory);
    loop {
        let mut job = core::iter::repeat_with(&mut receive).take_while(|&byte| byte != CTRL_Z);
        if let Some(decoder) = decoders.start(job.next()) {
            let mut output = decoder.bytes(&mut job);
            match output.try_for_each(|byte| byte.map(&mut send)) {
                Ok(()) => log_end(output.end()),
                Err(error) => log_fault(&error),
            }
        }
        job.for_each(drop);
        send(CTRL_Z);
    }
}

/// Serves jobs with the blocking driver.
pub fn serve<R, W>(memory: &'static mut Cells, reader: &mut R, writer: &mut W) -> !
where
    R: embedded_io::Read<Error: Format>,
    W: embedded_io::Write<Error: Format>,
{
    let (mut input, mut output) = ([0; BUFFER], [0; BUFFER]);
    let mut driver = Driver::new(&mut input, &mut output);
    let mut decoders = Decoders::new(memory);
    loop {
        let mut byte = driver.read_byte(reader).ok().flatten();
        if let Some(decoder) = decoders.start(byte) {
            log(driver.run(decoder, reader, writer));
        }
        while byte != Some(CTRL_Z) {
            byte = driver.read_byte(reader).ok().flatten();
        }
        _ = writer.write(&[CTRL_Z]);
        _ = writer.flush();
    }
}

/// Serves jobs with the async driver.
pub async fn serve_async<R, W>(memory: &'static mut Cells, reader: &mut R, writer: &mut W) -> !
where
    R: embedded_io_async::Read<Error: Format>,
    W: embedded_io_async::Write<Error: Format>,
{
    let (mut input, mut output) = ([0; BUFFER], [0; BUFFER]);
    let mut driver = Driver::new(&mut input, &mut output);
    let mut decoders = Decoders::new(memory);
    loop {
        let mut byte = driver.read_byte_async(reader).await.ok().flatten();
        if let Some(decoder) = decoders.start(byte) {
            log(driver.run_async(decoder, reader, writer).await);
        }
        while byte != Some(CTRL_Z) {
            byte = driver.read_byte_async(reader).await.ok().flatten();
        }
        _ = writer.write(&[CTRL_Z]).await;
        _ = writer.flush().await;
    }
}

/// The decoders are statics, so that the linker counts their RAM and the stack stays small.
struct Decoders([&'static mut dyn Decoder; 3]);

impl Decoders {
    #[inline(never)] // Or the temporary `Vm` would stay on the stack.
    fn new(memory: &'static mut Cells) -> Self {
        static VM: StaticCell<Vm<'static, Cells>> = StaticCell::new();
        static PLANG: ConstStaticCell<Plang> = ConstStaticCell::new(Plang::new());
        static CUBE: ConstStaticCell<Cube> = ConstStaticCell::new(Cube::new(Walk::Zigzag));
        defmt::info!("ready");
        Self([VM.init(Vm::new(memory)), PLANG.take(), CUBE.take()])
    }

    /// The decoder that `letter` names, rid of whatever the last job left in it.
    fn start(&mut self, letter: Option<u8>) -> Option<&mut dyn Decoder> {
        let named = b"vpc".iter().zip(&mut self.0).find(|(name, _)| letter == Some(**name));
        let Some((_, decoder)) = named else {
            defmt::warn!("discarded a job with no format");
            return None;
        };
        decoder.reset();
        Some(decoder)
    }
}

fn log(outcome: Result<End, RunError<impl Format, impl Format>>) {
    match outcome {
        Ok(end) => log_end(Some(end)),
        Err(RunError::Fault(error)) => log_fault(&error),
        Err(other) => defmt::error!("the line failed: {}", other),
    }
}

fn log_end(end: Option<End>) {
    match end {
        Some(End::NoFinalZero) => defmt::warn!("done: NoFinalZero"),
        _ => defmt::info!("done: Complete"),
    }
}

fn log_fault(error: &Error) {
    let Place { line, column } = error.place();
    defmt::error!("fault at {}:{}: {}, found {=[u8]:a}", line, column, error.kind(), error.found());
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panic");
    loop {}
}
