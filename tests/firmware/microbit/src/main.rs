//! The BBC micro:bit: a trie and the byte iterators, in 16 KB of RAM.

#![no_std]
#![no_main]

use core::cell::RefCell;

use decifra_core::vm::Trie;
use embedded_io::{Read, Write};
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Peripherals, UART0};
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
    let uart = RefCell::new(Uart::new(chip.UART0, pins, Parity::EXCLUDED, Baudrate::BAUD115200));
    #[expect(unsafe_code, reason = "the HAL has taken the registers")]
    // SAFETY: they are at this address, and the HAL never touches the error flags.
    let registers = unsafe { &*UART0::ptr() };
    // The HAL waits for a byte that it wrote before starting the UART, which QEMU never sends.
    #[expect(unsafe_code, reason = "the register has no named values")]
    // SAFETY: this only sets the event that says the transmitter is free.
    registers.events_txdrdy.write(|event| unsafe { event.bits(1) });

    // This polls a FIFO of six bytes, which a long pause overruns. A real board needs flow
    // control (the `cts` and `rts` pins), or an interrupt and a queue as on `mps2-an385`.
    let receive = || {
        let mut byte = [0];
        _ = uart.borrow_mut().read(&mut byte);
        let overrun = registers.errorsrc.read().overrun().is_present();
        if overrun {
            registers.errorsrc.write(|errors| errors.overrun().clear());
        }
        app::Overrun::check(overrun, &byte).map(|()| byte[0])
    };
    app::serve_bytes(MEMORY.take(), receive, |byte| _ = uart.borrow_mut().write(&[byte]))
}
