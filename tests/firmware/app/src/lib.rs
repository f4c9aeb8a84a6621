//! What the boards share: the decoder that they serve jobs with, and their log.

#![no_std]

mod overrun;

use decifra_core::io::RunError;
use decifra_core::vm::Memory;
use decifra_core::{Decoder, Outcome};
use defmt_semihosting as _;
pub use overrun::Overrun;

/// The decoder of the format that a feature names, or else of any.
#[inline(always)]
pub fn decoder(_memory: &mut impl Memory) -> impl Decoder {
    #[cfg(feature = "vm")]
    return decifra_core::vm::Vm::new(_memory);
    #[cfg(feature = "plang")]
    return decifra_core::plang::Plang::new();
    #[cfg(feature = "cube")]
    return decifra_core::cube::Cube::default();
    #[cfg(not(any(feature = "vm", feature = "plang", feature = "cube")))]
    decifra_core::Auto::new(_memory, decifra_core::cube::Walk::Zigzag)
}

/// Logs what a call of the server returned, unless all went well.
pub fn log<R: defmt::Format, W: defmt::Format>(result: &Result<Outcome, RunError<R, W>>) {
    match result {
        Ok(Outcome::Ok) | Err(RunError::ReadZero) => {}
        Ok(Outcome::Fault(error) | Outcome::Full(error)) => defmt::error!("fault at {}", error),
        Ok(Outcome::Lost) => defmt::error!("a job lost bytes"),
        Err(error) => defmt::warn!("the line failed: {}", error),
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    defmt::error!("panic");
    loop {}
}
