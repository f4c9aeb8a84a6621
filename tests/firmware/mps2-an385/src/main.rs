//! Arm's MPS2 with a Cortex-M3: the full tree, and a UART interrupt under the blocking driver.

#![no_std]
#![no_main]

mod uart;

use decifra_core::vm::Fenwick;
use static_cell::ConstStaticCell;

static TREE: ConstStaticCell<Fenwick> = ConstStaticCell::new(Fenwick::new());

#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut receiver, mut transmitter) = uart::start();
    app::serve(TREE.take(), &mut receiver, &mut transmitter)
}
