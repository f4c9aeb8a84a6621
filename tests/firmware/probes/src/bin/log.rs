//! Logs the types whose `defmt::Format` is written by hand.

#![no_std]
#![no_main]

use decifra_core::Decoder;
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Sparse, Vm};
use defmt_semihosting as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut TREE: Fenwick = Fenwick::new();

    defmt::info!("{}", Sparse::<2>::new());
    defmt::info!("{}", TREE);
    defmt::info!("{}", Plang::new().bytes(*b"pa x").find_map(Result::err));
    defmt::info!("{}", Vm::new(TREE).bytes(*b"3\n42 0").find_map(Result::err));
    loop {
        cortex_m::asm::wfi();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
