//! Sets decoders and memories up in the caller's storage.

use core::ffi::c_void;
use core::hint::black_box;
use core::mem;
use core::ptr::NonNull;

use decifra_core::Auto;
use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Slot, TrieNode, Vm};

use crate::state::{DecifraDecoder, start};
use crate::status::{DecifraStatus, non_null, status};

/// The bytes of one entry of a sparse memory.
pub const DECIFRA_ENTRY_SIZE: usize = 8;
/// The bytes of one entry of a trie.
pub const DECIFRA_NODE_SIZE: usize = 12;

const _: () = {
    assert!(size_of::<Slot>() == DECIFRA_ENTRY_SIZE);
    assert!(size_of::<TrieNode>() == DECIFRA_NODE_SIZE);
};

/// How `cube` walks the diagonals of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DecifraWalk {
    /// Turning at each edge. It is the usual reading of the statement.
    Zigzag = 0,
    /// Every diagonal towards greater y.
    Parallel = 1,
}

/// Sets up a `vm` decoder on a sparse memory of `DECIFRA_SPARSE_SIZE(entries)` bytes.
///
/// # Safety
///
/// `memory` has `size` bytes, enough for one entry, and is aligned as a `uint64_t` is.
/// It is the decoder's alone for as long as the decoder is used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_vm_sparse(
    decoder: *mut DecifraDecoder,
    memory: *mut c_void,
    size: usize,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe { start(non_null(decoder)?, Vm::new(entries::<Slot>(memory, size)?)) })
}

/// Sets up a `vm` decoder on a trie of `DECIFRA_TRIE_SIZE(entries)` bytes, for up to 65,535
/// entries. It holds what a sparse memory does, but the time of an ADD does not grow with its size.
///
/// # Safety
///
/// As for `decifra_init_vm_sparse`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_vm_trie(
    decoder: *mut DecifraDecoder,
    memory: *mut c_void,
    size: usize,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe { start(non_null(decoder)?, Vm::new(entries::<TrieNode>(memory, size)?)) })
}

/// Sets up a `plang` decoder.
///
/// # Safety
///
/// `decoder` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_plang(decoder: *mut DecifraDecoder) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe { start(non_null(decoder)?, Plang::new()) })
}

/// Sets up a `cube` decoder. `walk` is a `DecifraWalk`.
///
/// # Safety
///
/// `decoder` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_cube(
    decoder: *mut DecifraDecoder,
    walk: u32,
) -> DecifraStatus {
    status(|| {
        let walk = checked_walk(walk)?;
        // SAFETY: the caller's promise.
        unsafe { start(non_null(decoder)?, Cube::new(walk)) }
    })
}

/// Sets up a decoder that detects the format as it streams, with a sparse memory for `vm` and
/// `walk` for `cube`. Over 32 characters of whitespace before a first `p` are a fault.
///
/// # Safety
///
/// As for `decifra_init_vm_sparse`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_auto_sparse(
    decoder: *mut DecifraDecoder,
    memory: *mut c_void,
    size: usize,
    walk: u32,
) -> DecifraStatus {
    status(|| {
        let walk = checked_walk(walk)?;
        // SAFETY: the caller's promise.
        unsafe { start(non_null(decoder)?, Auto::new(entries::<Slot>(memory, size)?, walk)) }
    })
}

/// Sets up a decoder that detects the format as it streams, with a trie for `vm` and `walk` for
/// `cube`. Over 32 characters of whitespace before a first `p` are a fault.
///
/// # Safety
///
/// As for `decifra_init_vm_trie`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_auto_trie(
    decoder: *mut DecifraDecoder,
    memory: *mut c_void,
    size: usize,
    walk: u32,
) -> DecifraStatus {
    status(|| {
        let walk = checked_walk(walk)?;
        // SAFETY: the caller's promise.
        unsafe { start(non_null(decoder)?, Auto::new(entries::<TrieNode>(memory, size)?, walk)) }
    })
}

/// C may pass any number, which as an enum would be undefined behaviour.
pub(crate) fn checked_walk(walk: u32) -> Result<Walk, DecifraStatus> {
    match walk {
        _ if walk == DecifraWalk::Zigzag as u32 => Ok(Walk::Zigzag),
        _ if walk == DecifraWalk::Parallel as u32 => Ok(Walk::Parallel),
        _ => Err(DecifraStatus::UnknownWalk),
    }
}

/// # Safety
///
/// `memory` is null, or has `size` bytes that nothing else uses from now on. Zero bytes are a valid
/// `T`, as they are a `Slot` and a `TrieNode`.
unsafe fn entries<T>(memory: *mut c_void, size: usize) -> Result<&'static mut [T], DecifraStatus> {
    // The first entry only keeps track of the others.
    let first = checked::<T>(memory, size, 2 * size_of::<T>())?;
    let mut count = 0;
    let mut left = size;
    // SAFETY: it is large enough, aligned and ours, and is zeroed before it is borrowed.
    unsafe {
        // If the compiler simplified this loop, a chip would link a division and a `memset`.
        while left >= size_of::<T>() {
            first.add(count).write(mem::zeroed());
            count += 1;
            left = black_box(left - size_of::<T>());
        }
        Ok(NonNull::slice_from_raw_parts(first, count).as_mut())
    }
}

pub(crate) fn checked<T>(
    memory: *mut c_void,
    size: usize,
    least: usize,
) -> Result<NonNull<T>, DecifraStatus> {
    match non_null(memory)? {
        _ if size < least => Err(DecifraStatus::ShortBuffer),
        memory if !memory.cast::<u64>().is_aligned() => Err(DecifraStatus::Misaligned),
        memory => Ok(memory.cast()),
    }
}
