//! Feeds a decoder one-byte slices, as firmware that drains a receive queue does.

#![no_std]
#![expect(unsafe_code, reason = "it is linked with C")]

use core::hint::black_box;
use core::mem::MaybeUninit;

use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Sparse, Trie, Vm};
use decifra_core::{Auto, Decoder, Status};

unsafe extern "C" {
    safe fn next_byte() -> u8;
}

/// Runs the decoder of that `letter` to the end of its input. Returns the size of its state, or 0
/// after a fault. The C board's stack has room for any of the memories.
#[unsafe(no_mangle)]
pub extern "C" fn decode_arrivals(letter: u8) -> usize {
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
fn feed(decoder: &mut impl Decoder) -> usize {
    // No byte of input makes more output than this.
    let room = &mut [0; 64];
    loop {
        match decoder.decode(&[next_byte()], black_box(room)).status {
            Status::NeedsInput => {}
            Status::Done(_) => return size_of_val(decoder),
            Status::NeedsRoom | Status::Failed(_) => return 0,
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
