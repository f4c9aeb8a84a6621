//! The Rust halves of `calls.c` and `line.c`. The C board's stack has room for any of the memories.

#![no_std]
#![expect(unsafe_code, reason = "it is linked with C")]

#[cfg(not(feature = "line"))]
mod calls;
#[cfg(feature = "line")]
mod line;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
