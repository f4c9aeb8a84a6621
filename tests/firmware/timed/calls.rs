//! Calls a decoder once for each byte, which is what costs it most.

use core::hint::black_box;
use core::mem::MaybeUninit;

use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Sparse, Trie, Vm};
use decifra_core::{Auto, Decoder, Status};

unsafe extern "C" {
    safe fn next_byte() -> u8;
    /// It writes the log.
    safe fn report(state: usize, written: usize) -> !;
}

/// Runs the decoder of that `letter`.
#[unsafe(no_mangle)]
pub extern "C" fn decode_bytes(letter: u8) -> ! {
    match letter {
        b'p' => feed(&mut Plang::new()),
        b'c' => feed(&mut Cube::new(Walk::Zigzag)),
        b't' => feed(&mut Vm::new(&mut Trie::<1000>::new())),
        b's' => feed(&mut Vm::new(&mut Sparse::<1000>::new())),
        b'f' => feed(&mut Vm::new(Fenwick::<1008>::init(&mut MaybeUninit::uninit()))),
        _ => feed(&mut Auto::new(&mut Trie::<1000>::new(), Walk::Zigzag)),
    }
}

#[inline(never)]
fn feed(decoder: &mut impl Decoder) -> ! {
    // No byte of input makes more output than this.
    let room = &mut [0; 64];
    let mut written = 0;
    loop {
        let progress = decoder.decode(&[next_byte()], black_box(room));
        written += progress.written;
        if !matches!(progress.status, Status::NeedsInput) {
            report(size_of_val(decoder), written);
        }
    }
}
