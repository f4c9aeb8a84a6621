//! The micro:bit's UART, for the guide's listing in Rust, which has no HAL.

#![expect(unsafe_code, reason = "it reads and writes the UART's registers")]

use embedded_io::{ErrorKind, ErrorType, Read, Write};

const START_RECEIVING: usize = 0x000;
const START_SENDING: usize = 0x008;
const HAS_RECEIVED: usize = 0x108;
const HAS_SENT: usize = 0x11C;
const ENABLE: usize = 0x500;
const RECEIVED: usize = 0x518;
const TO_SEND: usize = 0x51C;

/// Either half. A read gives `Ok(0)` while nothing has come, as some HALs do.
#[derive(Clone, Copy, Debug)]
pub struct Uart;

/// Turns the UART on.
pub fn start() -> Uart {
    set(ENABLE, 4);
    set(START_RECEIVING, 1);
    set(START_SENDING, 1);
    Uart
}

fn set(register: usize, value: u32) {
    // SAFETY: the nRF51 has a register of its UART there.
    unsafe { ((0x4000_2000 + register) as *mut u32).write_volatile(value) }
}

fn get(register: usize) -> u32 {
    // SAFETY: as above.
    unsafe { ((0x4000_2000 + register) as *const u32).read_volatile() }
}

impl ErrorType for Uart {
    type Error = ErrorKind;
}

impl Read for Uart {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(slot) = room.first_mut().filter(|_| get(HAS_RECEIVED) != 0) else { return Ok(0) };
        set(HAS_RECEIVED, 0);
        *slot = get(RECEIVED) as u8;
        Ok(1)
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        for &byte in bytes {
            set(TO_SEND, byte.into());
            while get(HAS_SENT) == 0 {}
            set(HAS_SENT, 0);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}
