//! The decoders of `decifra-core` as a C library. Its header is `include/decifra.h`.
//!
//! Every function answers a null pointer with a status. Other pointers must be valid for the
//! sizes given, and what a call writes must not overlap anything else that it is given.

#![no_std]
#![warn(unreachable_pub)]
#![expect(unsafe_code, reason = "C hands over raw pointers")]

// A hosted target needs `std` for its panic handler; one defined here would clash with it.
#[cfg(not(target_os = "none"))]
extern crate std;

/// A `no_std` library must have a panic handler, though the decoders never panic.
#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

mod decode;
#[cfg(not(target_pointer_width = "16"))]
mod dense;
mod fault;
mod init;
mod serve;
mod state;
mod status;

pub use decode::*;
#[cfg(not(target_pointer_width = "16"))]
pub use dense::*;
pub use fault::*;
pub use init::*;
pub use serve::*;
pub use state::*;
pub use status::*;
