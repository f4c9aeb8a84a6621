//! What the images that are only linked share.

#![no_std]

use core::hint::black_box;

use decifra_core::Decoder;
use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Memory, Vm};

/// A byte about which the compiler knows nothing.
pub fn receive() -> u8 {
    black_box(0)
}

pub fn send(byte: u8) {
    black_box(byte);
}

/// Lends `job` any of the three decoders.
pub fn with_any_decoder(memory: &mut impl Memory, job: impl FnOnce(&mut dyn Decoder)) {
    let decoder: &mut dyn Decoder = match receive() {
        b'v' => &mut Vm::new(memory),
        b'p' => &mut Plang::new(),
        _ => &mut Cube::new(black_box(Walk::Zigzag)),
    };
    job(decoder);
}

/// Defines a panic handler that names a symbol which does not exist. The image then links only if
/// the optimiser has shown that nothing calls the handler.
#[macro_export]
macro_rules! forbid_panics {
    () => {
        #[panic_handler]
        #[expect(unsafe_code, reason = "it declares a foreign function")]
        fn panic(_: &core::panic::PanicInfo) -> ! {
            unsafe extern "C" {
                safe fn a_panic_is_reachable() -> !;
            }
            a_panic_is_reachable()
        }
    };
}

/// Compiles only if every public type can be logged.
const _: () = {
    use decifra_core::{io::*, vm::*, *};

    const fn loggable<T: defmt::Format>() {}
    loggable::<(Vm<Fenwick>, Vm<Sparse<1>>, Plang, Cube, Walk, Instruction, MemoryFull)>();
    loggable::<(Progress, Status, End, Error, ErrorKind, Field, Place, Format, Told)>();
    loggable::<(Driver, RunError<(), ()>, Bytes<Plang, ()>, CleanBytes<()>, Instructions<()>)>();
};
