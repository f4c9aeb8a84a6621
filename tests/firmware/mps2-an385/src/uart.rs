//! UART0, a CMSDK UART, for which there is no HAL. Its interrupt fills a queue.

#![expect(unsafe_code, reason = "it drives the hardware's registers")]

use core::cell::RefCell;
use core::convert::Infallible;

use app::Overrun;
use cortex_m::interrupt::InterruptNumber;
use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use embedded_io::{ErrorType, Read, Write};
use heapless::spsc::{Consumer, Producer, Queue};
use static_cell::ConstStaticCell;
use volatile_register::RW;

/// Holds what comes during the decoder's longest pause; `docs/firmware.md` has the rule.
const QUEUE: usize = 4096;
const CLOCK: u32 = 25_000_000;
const BAUD: u32 = 115_200;

#[repr(C)]
struct Registers {
    data: RW<u32>,
    state: RW<u32>,
    control: RW<u32>,
    interrupts: RW<u32>,
    divider: RW<u32>,
}

const STATE_TX_FULL: u32 = 1 << 0;
const STATE_RX_FULL: u32 = 1 << 1;
const STATE_RX_OVERRUN: u32 = 1 << 3;
const CONTROL_TX_RX_AND_RX_INTERRUPT: u32 = 0b1011;
const INTERRUPT_RX: u32 = 1 << 1;

fn registers() -> &'static Registers {
    // SAFETY: the board has them at this address, and all access to them is volatile.
    unsafe { &*(0x4000_4000 as *const Registers) }
}

#[derive(Clone, Copy)]
struct RxInterrupt;

// SAFETY: it is the board's interrupt 0.
unsafe impl InterruptNumber for RxInterrupt {
    fn number(self) -> u16 {
        0
    }
}

/// An overrun goes through the queue too, so that all before the gap is still decoded.
type Received = Result<u8, Overrun>;

struct Filler {
    queue: Producer<'static, Received>,
    lost: bool,
}

static FILLER: Mutex<RefCell<Option<Filler>>> = Mutex::new(RefCell::new(None));

pub struct Receiver(Consumer<'static, Received>);
pub struct Transmitter;

pub fn start() -> (Receiver, Transmitter) {
    static RECEIVED: ConstStaticCell<Queue<Received, QUEUE>> = ConstStaticCell::new(Queue::new());
    let (queue, consumer) = RECEIVED.take().split();
    critical_section::with(|section| FILLER.replace(section, Some(Filler { queue, lost: false })));
    // SAFETY: the values are the UART's own, and no critical section relies on the mask.
    unsafe {
        registers().divider.write(CLOCK / BAUD);
        registers().control.write(CONTROL_TX_RX_AND_RX_INTERRUPT);
        NVIC::unmask(RxInterrupt);
    }
    (Receiver(consumer), Transmitter)
}

/// With no device crate there are no named vectors, and only one interrupt is enabled.
#[cortex_m_rt::exception]
unsafe fn DefaultHandler(_: i16) {
    let uart = registers();
    critical_section::with(|section| {
        let Some(Filler { queue, lost }) = &mut *FILLER.borrow_ref_mut(section) else { return };
        // SAFETY: writing a flag's bit clears that flag.
        unsafe {
            uart.interrupts.write(INTERRUPT_RX);
            if uart.state.read() & STATE_RX_OVERRUN != 0 {
                uart.state.write(STATE_RX_OVERRUN);
                *lost = true;
            }
        }
        *lost = *lost && queue.enqueue(Err(Overrun)).is_err();
        // While the queue is full the byte stays in the UART, which notes if another comes.
        if uart.state.read() & STATE_RX_FULL != 0
            && (queue.ready() || cfg!(feature = "no-flow-control"))
        {
            *lost |= queue.enqueue(Ok(uart.data.read() as u8)).is_err();
        }
    });
}

impl ErrorType for Receiver {
    type Error = Overrun;
}

impl Read for Receiver {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, Overrun> {
        let Some(slot) = room.first_mut() else { return Ok(0) };
        loop {
            if let Some(received) = self.0.dequeue() {
                // If the queue was full, a byte or an overrun is waiting, and it will raise
                // no further interrupt.
                NVIC::pend(RxInterrupt);
                *slot = received?;
                return Ok(1);
            }
        }
    }
}

impl ErrorType for Transmitter {
    type Error = Infallible;
}

impl Write for Transmitter {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        for &byte in bytes {
            self.flush()?;
            // SAFETY: any byte may be sent.
            unsafe { registers().data.write(byte.into()) };
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        while registers().state.read() & STATE_TX_FULL != 0 {}
        Ok(())
    }
}
