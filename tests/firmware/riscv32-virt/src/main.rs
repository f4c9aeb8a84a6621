//! QEMU's RISC-V machine: the full tree and the async server.

#![no_std]
#![no_main]

use core::ptr::NonNull;

use app::Overrun;
use decifra_core::{io::SerialServer, vm::Fenwick};
use embassy_futures::{block_on, yield_now};
use embedded_io_async::{ErrorType, Read, Write};
use static_cell::ConstStaticCell;
use uart_16550::backend::MmioBackend;
use uart_16550::spec::registers::LSR;
use uart_16550::{Config, Uart16550};

static TREE: ConstStaticCell<Fenwick> = ConstStaticCell::new(Fenwick::new());

#[riscv_rt::entry]
fn main() -> ! {
    #[expect(unsafe_code, reason = "the driver takes a raw address")]
    // SAFETY: the machine has a 16550 there, and nothing else uses it.
    let mut uart =
        unsafe { Uart16550::new_mmio(NonNull::new(0x1000_0000 as *mut u8).unwrap(), 1) }.unwrap();
    uart.init(Config::default()).unwrap();
    let mut port = Port(uart);
    let mut server = SerialServer::new(app::decoder(TREE.take()));
    defmt::info!("ready");
    block_on(async {
        loop {
            app::log(&server.serve_duplex_async(&mut port).await);
        }
    })
}

/// Lets other tasks run while the UART is not ready. It polls a FIFO of 16 bytes, which a long
/// pause overruns. A real board needs flow control, or an async HAL whose interrupt fills a queue.
struct Port(Uart16550<MmioBackend>);

impl Port {
    async fn transfer(
        &mut self,
        wanted: usize,
        mut attempt: impl FnMut(&mut Uart16550<MmioBackend>) -> usize,
    ) -> Result<usize, Overrun> {
        loop {
            let count = attempt(&mut self.0);
            if count > 0 || wanted == 0 {
                return Ok(count);
            }
            yield_now().await;
        }
    }
}

impl ErrorType for Port {
    type Error = Overrun;
}

impl Read for Port {
    async fn read(&mut self, room: &mut [u8]) -> Result<usize, Overrun> {
        // A byte at a time, so that reporting an overrun drops no byte from before the gap.
        let room = room.get_mut(..1).unwrap_or_default();
        let count = self.transfer(room.len(), |uart| uart.receive_bytes(room)).await?;
        Overrun::check(self.0.lsr().contains(LSR::OVERRUN_ERROR), room).map(|()| count)
    }
}

impl Write for Port {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, Overrun> {
        self.transfer(bytes.len(), |uart| uart.send_bytes(bytes)).await
    }

    async fn flush(&mut self) -> Result<(), Overrun> {
        self.transfer(1, |uart| uart.ready_to_send().is_ok().into()).await.map(drop)
    }
}
