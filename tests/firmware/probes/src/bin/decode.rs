//! `echo`, with all three decoders and sparse memory in between.

#![no_std]
#![no_main]

use decifra_core::Decoder;
use decifra_core::vm::Sparse;

probes::forbid_panics!();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Sparse<1000> = Sparse::new();
    loop {
        probes::with_any_decoder(MEMORY, |decoder| {
            for byte in decoder.bytes(core::iter::repeat_with(probes::receive)) {
                byte.map_or_else(|error| _ = core::hint::black_box(error), probes::send);
            }
        });
    }
}
