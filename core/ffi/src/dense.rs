//! Sets decoders up on the dense memory, which a 16-bit chip cannot address.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use decifra_core::Auto;
use decifra_core::vm::{Fenwick, Vm};

use crate::init::{checked, checked_walk};
use crate::state::{DecifraDecoder, start};
use crate::status::{DecifraStatus, non_null, status};

/// The bytes of a dense memory: the Fenwick tree of all the cells.
pub const DECIFRA_DENSE_SIZE: usize = 4_065_544;

const _: () = assert!(size_of::<Fenwick>() <= DECIFRA_DENSE_SIZE);

/// Sets up a `vm` decoder on a dense memory, which is never full. It zeroes all of the memory.
///
/// # Safety
///
/// `memory` has `size` bytes, at least `DECIFRA_DENSE_SIZE`, and is aligned as a `uint64_t` is.
/// It is the decoder's alone for as long as the decoder is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_vm_dense(
    decoder: *mut DecifraDecoder,
    memory: *mut c_void,
    size: usize,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe { start(non_null(decoder)?, Vm::new(dense(memory, size)?)) })
}

/// Sets up a decoder that detects the format as it streams, with a dense memory for `vm` and
/// `walk` for `cube`. Over 32 characters of whitespace before a first `p` are a fault.
///
/// # Safety
///
/// As for `decifra_init_vm_dense`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_auto_dense(
    decoder: *mut DecifraDecoder,
    memory: *mut c_void,
    size: usize,
    walk: u32,
) -> DecifraStatus {
    status(|| {
        let walk = checked_walk(walk)?;
        // SAFETY: the caller's promise.
        unsafe { start(non_null(decoder)?, Auto::new(dense(memory, size)?, walk)) }
    })
}

/// # Safety
///
/// `memory` is null, or has `size` bytes that nothing else uses from now on.
unsafe fn dense(memory: *mut c_void, size: usize) -> Result<&'static mut Fenwick, DecifraStatus> {
    let mut room = checked::<MaybeUninit<Fenwick>>(memory, size, DECIFRA_DENSE_SIZE)?;
    // SAFETY: it is large enough, aligned and ours, and a `MaybeUninit` may hold anything.
    Ok(Fenwick::init(unsafe { room.as_mut() }))
}
