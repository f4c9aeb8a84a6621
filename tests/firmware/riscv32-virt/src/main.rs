//! QEMU's RISC-V machine: the full tree and the async driver.

#![no_std]
#![no_main]

use core::cell::RefCell;
use core::convert::Infallible;
use core::ptr::NonNull;

use decifra_core::vm::Fenwick;
use embassy_futures::{block_on, yield_now};
use embedded_io_async::{ErrorType, Read, Write};
use static_cell::ConstStaticCell;
use uart_16550::backend::MmioBackend;
use uart_16550::{Config, Uart16550};

static TREE: ConstStaticCell<Fenwick> = ConstStaticCell::new(Fenwick::new());

#[riscv_rt::entry]
fn main() -> ! {
    #[expect(unsafe_code, reason = "the driver takes a raw address")]
    // SAFETY: the machine has a 16550 there, and nothing else uses it.
    let mut uart =
        unsafe { Uart16550::new_mmio(NonNull::new(0x1000_0000 as *mut u8).unwrap(), 1) }.unwrap();
    uart.init(Config::default()).unwrap();
    let uart = RefCell::new(uart);
    block_on(app::serve_async(TREE.take(), &mut Port(&uart), &mut Port(&uart)))
}

/// Lets other tasks run while the UART is not ready. An async HAL would wake on its interrupt.
struct Port<'a>(&'a RefCell<Uart16550<MmioBackend>>);

impl Port<'_> {
    async fn transfer(
        &self,
        wanted: usize,
        mut attempt: impl FnMut(&mut Uart16550<MmioBackend>) -> usize,
    ) -> Result<usize, Infallible> {
        loop {
            let count = attempt(&mut self.0.borrow_mut());
            if count > 0 || wanted == 0 {
                return Ok(count);
            }
            yield_now().await;
        }
    }
}

impl ErrorType for Port<'_> {
    type Error = Infallible;
}

impl Read for Port<'_> {
    async fn read(&mut self, room: &mut [u8]) -> Result<usize, Infallible> {
        self.transfer(room.len(), |uart| uart.receive_bytes(room)).await
    }
}

impl Write for Port<'_> {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        self.transfer(bytes.len(), |uart| uart.send_bytes(bytes)).await
    }

    async fn flush(&mut self) -> Result<(), Infallible> {
        self.transfer(1, |uart| uart.ready_to_send().is_ok().into()).await.map(drop)
    }
}
