//! Logs the size of each decoder, and its longest call for one byte of the worst input, in ticks
//! of SysTick. Under QEMU's `-icount`, ticks count instructions.

#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
#[cfg(target_has_atomic = "32")]
use decifra_core::vm::Fenwick;
use decifra_core::vm::{Sparse, Vm};
use decifra_core::{Auto, Decoder};
use defmt_semihosting as _;

const TICKS: u32 = (1 << 24) - 1;

fn ticks(job: impl FnOnce()) -> u32 {
    let start = SYST::get_current();
    job();
    start.wrapping_sub(SYST::get_current()) & TICKS
}

/// Feeds `text` a byte at a time, and returns the longest call.
fn longest(decoder: &mut impl Decoder, text: &[u8]) -> u32 {
    let pause = |byte| ticks(|| _ = black_box(decoder.decode(byte, &mut [0; 64])));
    text.chunks(1).map(pause).max().unwrap_or(0)
}

fn measure(decoder: &mut impl Decoder, text: &[u8]) {
    defmt::info!("{} {}", size_of_val(decoder), longest(decoder, text));
}

/// Starts a message with `adds` ADDs, each of which makes two new differences, from cell 10 on.
fn load(decoder: &mut impl Decoder, adds: u32) {
    for number in [4 * adds + 99]
        .into_iter()
        .chain((0..adds).flat_map(|add| [18, 10 + 2 * add, 10 + 2 * add, 1]))
    {
        longest(
            decoder,
            &[100_000, 10_000, 1000, 100, 10, 1].map(|unit| b'0' + (number / unit % 10) as u8),
        );
        longest(decoder, b" ");
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SPARSE: Sparse<1000> = Sparse::new();
    #[cfg(target_has_atomic = "32")]
    static mut TREE: Fenwick = Fenwick::new();

    let mut timer = defmt::unwrap!(cortex_m::Peripherals::take()).SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(TICKS);
    timer.clear_current();
    timer.enable_counter();

    defmt::info!("{}", SPARSE);
    #[cfg(target_has_atomic = "32")]
    defmt::info!("{}", TREE);
    measure(&mut Plang::new(), b"pHpzp px\nx");
    measure(
        &mut Cube::new(Walk::Zigzag),
        b"30000 N 3 26999999999999 26998650015000 13500000000000 ",
    );
    // The worst ADD moves every entry up, finds no room for its other edge, and moves them back.
    let sparse = &mut Vm::new(SPARSE);
    load(sparse, 499);
    measure(sparse, b"18 5 999999 1 18 1 2 1 ");
    measure(&mut Auto::new(SPARSE, Walk::Zigzag), b"30000 N ");
    // Only the Cortex-M3 has the RAM.
    #[cfg(target_has_atomic = "32")]
    for adds in [8191, 8192] {
        let vm = &mut Vm::new(TREE);
        load(vm, adds);
        vm.reset();
        measure(vm, b"3 42 999935 0 ");
    }
    defmt::info!("end");
    loop {
        cortex_m::asm::wfi();
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
