//! The BBC micro:bit: a trie, the byte iterators and a server, in 16 KB of RAM.

#![no_std]
#![no_main]

use app::Overrun;
use decifra_core::vm::{Memory, Trie, Vm};
use decifra_core::{Decoder, io::SerialServer};
use embedded_io::{ErrorType, Read, Write};
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Peripherals, UART0, uart0};
use nrf51_hal::uart::{Baudrate, Parity, Pins, Uart};
use static_cell::ConstStaticCell;

static MEMORY: ConstStaticCell<Trie<1000>> = ConstStaticCell::new(Trie::new());

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = Peripherals::take().unwrap();
    let pins = p0::Parts::new(chip.GPIO);
    let rxd = pins.p0_25.into_floating_input().degrade();
    let txd = pins.p0_24.into_push_pull_output(Level::High).degrade();
    let pins = Pins { rxd, txd, cts: None, rts: None };
    let uart = Uart::new(chip.UART0, pins, Parity::EXCLUDED, Baudrate::BAUD115200);
    #[expect(unsafe_code, reason = "the HAL has taken the registers")]
    // SAFETY: they are at this address, and the HAL never touches the error flags.
    let registers = unsafe { &*UART0::ptr() };
    // The HAL waits for a byte that it wrote before starting the UART, which QEMU never sends.
    #[expect(unsafe_code, reason = "the register has no named values")]
    // SAFETY: this only sets the event that says the transmitter is free.
    registers.events_txdrdy.write(|event| unsafe { event.bits(1) });

    let memory = MEMORY.take();
    test_itself(memory);
    let mut port = Port { uart, registers };
    let mut server = SerialServer::new(app::decoder(memory));
    loop {
        app::log(&server.serve_duplex(&mut port));
    }
}

/// Decodes an example at power-up, with the byte iterators.
#[inline(never)] // Or its decoder would stay on the stack.
fn test_itself(memory: &mut impl Memory) {
    let text = Vm::new(memory).bytes("7 18 1 1 1 42 1 0 0".bytes());
    if text.eq("MENSAGEM: [B]\n".bytes().map(Ok)) {
        defmt::info!("ready");
    } else {
        defmt::error!("the test at power-up failed");
    }
}

/// Adds the overrun that the HAL does not report. It polls a FIFO of six bytes, which a long pause
/// overruns. A real board needs flow control (the `cts` and `rts` pins), or an interrupt and a queue
/// as on `mps2-an385`.
struct Port {
    uart: Uart<UART0>,
    registers: &'static uart0::RegisterBlock,
}

impl ErrorType for Port {
    type Error = Overrun;
}

impl Read for Port {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, Overrun> {
        let room = room.get_mut(..1).unwrap_or_default();
        let count = self.uart.read(room).unwrap_or(0);
        let overrun = self.registers.errorsrc.read().overrun().is_present();
        if overrun {
            self.registers.errorsrc.write(|errors| errors.overrun().clear());
        }
        Overrun::check(overrun, room).map(|()| count)
    }
}

impl Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Overrun> {
        Ok(self.uart.write(bytes).unwrap_or(0))
    }

    fn flush(&mut self) -> Result<(), Overrun> {
        Ok(())
    }
}
