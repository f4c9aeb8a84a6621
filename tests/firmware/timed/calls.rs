//! Feeds a decoder a byte at a time, as firmware that drains a receive queue does.

#![no_std]
#![expect(unsafe_code, reason = "it is linked with C")]

use core::convert::Infallible;
use core::hint::black_box;
use core::mem::{self, MaybeUninit};

use decifra_core::cube::{Cube, Walk};
use decifra_core::io::SerialServer;
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Sparse, Trie, Vm};
use decifra_core::{Auto, Decoder, Status};
use embedded_io::{ErrorType, Read, Write};

unsafe extern "C" {
    /// At the end of the input it writes the log, and never returns.
    safe fn next_byte() -> u8;
    /// It only counts the bytes.
    safe fn send_block(bytes: *const u8, count: usize);
    safe fn wait_until_sent();
    safe fn note_state(size: usize);
}

/// Runs the decoder of that `letter`, or else a server. The C board's stack has room for any of the
/// memories.
#[unsafe(no_mangle)]
pub extern "C" fn decode_arrivals(letter: u8) {
    match letter {
        b'p' => feed(&mut Plang::new()),
        b'c' => feed(&mut Cube::new(Walk::Zigzag)),
        b't' => feed(&mut Vm::new(&mut Trie::<1000>::new())),
        b's' => feed(&mut Vm::new(&mut Sparse::<1000>::new())),
        b'f' => feed(&mut Vm::new(Fenwick::<1008>::init(&mut MaybeUninit::uninit()))),
        b'a' => feed(&mut Auto::new(&mut Trie::<1000>::new(), Walk::Zigzag)),
        _ => serve_arrivals(),
    }
}

#[inline(never)]
fn feed(decoder: &mut impl Decoder) {
    note_state(size_of_val(decoder));
    // No byte of input makes more output than this.
    let room = &mut [0; 64];
    let mut written = 0;
    loop {
        let progress = decoder.decode(&[next_byte()], black_box(room));
        written += progress.written;
        match progress.status {
            Status::NeedsInput => {}
            Status::Done(_) => send_block(room.as_ptr(), mem::take(&mut written)),
            Status::NeedsRoom | Status::Failed(_) => return,
        }
    }
}

#[inline(never)]
fn serve_arrivals() {
    // This memory has a type of its own, so that `feed` is compiled as if it were alone.
    let mut memory = Trie::<1001>::new();
    let mut server = SerialServer::new(Auto::new(&mut memory, Walk::Zigzag));
    loop {
        _ = black_box(server.serve_duplex(&mut Uart));
    }
}

struct Uart;

impl ErrorType for Uart {
    type Error = Infallible;
}

impl Read for Uart {
    fn read(&mut self, room: &mut [u8]) -> Result<usize, Infallible> {
        Ok(room.first_mut().map(|slot| *slot = next_byte()).is_some().into())
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        send_block(bytes.as_ptr(), bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        wait_until_sent();
        Ok(())
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
