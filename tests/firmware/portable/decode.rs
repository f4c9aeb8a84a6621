//! The `decode` of `plain.c`, over the core's public interface and without its vector path.

#![no_std]
#![expect(unsafe_code, reason = "C hands over raw pointers")]

mod port;

use core::fmt::{self, Write};
use core::hint::black_box;
use core::slice;

use decifra_core::io::SerialServer;
use decifra_core::{Auto, Decoder, Status, cube::Cube, cube::Walk, plang::Plang, vm};
use port::Port;

#[cfg(target_os = "none")]
type Memory = vm::Trie<1000>;
#[cfg(not(target_os = "none"))]
type Memory = vm::Fenwick;

/// What a driver with small buffers gives in one call.
const ROOM: usize = 64;
const SLICE: usize = if cfg!(feature = "one-byte") { 1 } else { ROOM };

/// Decodes the format whose name starts with the letter `format`, and returns the size
/// of the output.
///
/// # Safety
///
/// `input` has `size` bytes, `output` has room for all the output and 64 bytes more, and only one
/// call runs at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decode(
    format: u8,
    input: *const u8,
    size: usize,
    output: *mut u8,
) -> usize {
    static mut MEMORY: Memory = Memory::new();
    let memory = &raw mut MEMORY;
    // SAFETY: the caller's promise.
    unsafe {
        let input = slice::from_raw_parts(input, size);
        match format {
            _ if cfg!(feature = "server") => {
                let mut server = SerialServer::new(Auto::new(&mut *memory, Walk::Zigzag));
                loop {
                    _ = black_box(server.serve_duplex(&mut Port));
                }
            }
            _ if cfg!(feature = "auto") => {
                run(Auto::new(&mut *memory, Walk::Zigzag), input, output)
            }
            b'v' => run(vm::Vm::new(&mut *memory), input, output),
            b'p' => run(Plang::new(), input, output),
            _ => run(Cube::default(), input, output),
        }
    }
}

unsafe fn run(mut decoder: impl Decoder, input: &[u8], output: *mut u8) -> usize {
    // SAFETY: the promise of `decode`.
    let written = unsafe {
        if cfg!(feature = "slices") {
            by_slices(decoder, input, output)
        } else if cfg!(feature = "dyn") {
            by_iterator(black_box::<&mut dyn Decoder>(&mut decoder), input, output)
        } else {
            by_iterator(decoder, input, output)
        }
    };
    written.unwrap_or(0)
}

/// Real firmware reports its faults, so the code that builds one must not be optimised away.
fn keep(error: decifra_core::Error) -> Option<usize> {
    if cfg!(feature = "display") {
        _ = write!(Screen, "{error}");
    }
    black_box(error);
    None
}

struct Screen;

impl Write for Screen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

unsafe fn by_iterator(decoder: impl Decoder, input: &[u8], output: *mut u8) -> Option<usize> {
    let mut written = 0;
    for byte in decoder.bytes(input.iter().copied()) {
        match byte {
            // SAFETY: the promise of `decode`.
            Ok(byte) => unsafe { output.add(written).write(byte) },
            Err(error) => return keep(error),
        }
        written += 1;
    }
    Some(written)
}

unsafe fn by_slices(mut decoder: impl Decoder, mut input: &[u8], output: *mut u8) -> Option<usize> {
    let mut written = 0;
    loop {
        // SAFETY: the promise of `decode`.
        let room = unsafe { slice::from_raw_parts_mut(output.add(written), ROOM) };
        let progress = match input {
            [] => decoder.finish(room),
            _ => decoder.decode(input.get(..SLICE).unwrap_or(input), room),
        };
        input = input.get(progress.read..).unwrap_or_default();
        written += progress.written;
        match progress.status {
            Status::Done(_) => return Some(written),
            Status::Failed(error) => return keep(error),
            Status::NeedsInput | Status::NeedsRoom => {}
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
