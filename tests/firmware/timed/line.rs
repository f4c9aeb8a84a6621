//! `SerialServer`, on the UART of `line.c`.

use core::convert::Infallible;
use core::hint::black_box;

use decifra_core::io::SerialServer;
use decifra_core::vm::{Fenwick, Memory, Trie};
use decifra_core::{Auto, cube::Walk};
use embedded_io::{ErrorType, Read, Write};

unsafe extern "C" {
    fn receive_block(bytes: *mut u8, most: usize) -> i32;
    fn send_block(bytes: *const u8, count: usize);
    safe fn wait_until_sent();
}

#[unsafe(no_mangle)]
pub extern "C" fn serve_on_trie() -> ! {
    serve(&mut Trie::<1000>::new())
}

#[unsafe(no_mangle)]
pub extern "C" fn serve_on_fenwick() -> ! {
    serve(Fenwick::<1008>::init(&mut core::mem::MaybeUninit::uninit()))
}

#[inline(never)]
fn serve(memory: &mut impl Memory) -> ! {
    let mut server = SerialServer::new(Auto::new(memory, Walk::Zigzag));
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
        // SAFETY: it writes no more than it is told that there is room for.
        Ok(unsafe { receive_block(room.as_mut_ptr(), room.len()) } as usize)
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        // SAFETY: it reads no more than it is told that there is.
        unsafe { send_block(bytes.as_ptr(), bytes.len()) };
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        wait_until_sent();
        Ok(())
    }
}
