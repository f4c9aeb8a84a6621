//! Sets decoders and memories up in the caller's storage.

use core::ffi::c_void;
use core::ptr::{self, NonNull};

use decifra_core::Decoder;
use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Vm};
use heapless::{Vec, VecView};

use crate::{DecifraStatus, given, status};

/// The bytes of a dense memory: the Fenwick tree of all the cells.
pub const DECIFRA_DENSE_SIZE: usize = 4_065_544;
/// The bytes of one entry of a sparse memory.
pub const DECIFRA_ENTRY_SIZE: usize = 8;

/// A decoder of any format: 256 bytes on a 32-bit chip. Its contents are private.
#[derive(Debug)]
#[repr(C)]
pub struct DecifraDecoder {
    words: [u64; 28],
    pointers: [usize; 8],
}

/// How `cube` walks the diagonals of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DecifraWalk {
    /// Turning at each edge. It is the usual reading of the statement.
    Zigzag = 0,
    /// Every diagonal towards greater y.
    Parallel = 1,
}

type Entry = (u32, i32);

/// What a `DecifraDecoder` really holds.
#[repr(C)]
struct State {
    /// `READY`, to catch a decoder that was never set up, such as a zeroed static.
    mark: u32,
    decoder: Any,
}

const READY: u32 = 0xDEC1_F2A0;

enum Any {
    Dense(Vm<'static, Fenwick>),
    Sparse(Vm<'static, VecView<Entry>>),
    Plang(Plang),
    Cube(Cube),
}

const _: () = {
    assert!(size_of::<State>() <= size_of::<DecifraDecoder>());
    assert!(align_of::<State>() <= align_of::<DecifraDecoder>());
    assert!(size_of::<Fenwick>() <= DECIFRA_DENSE_SIZE);
    assert!(
        size_of::<Vec<Entry, 1>>() <= 2 * DECIFRA_ENTRY_SIZE
            && size_of::<Entry>() == DECIFRA_ENTRY_SIZE
    );
};

/// Sets up a `vm` decoder on a dense memory, which is never full.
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
    status(|| {
        let (decoder, mut tree) =
            (given(decoder)?, checked::<Fenwick>(memory, size, DECIFRA_DENSE_SIZE)?);
        // SAFETY: the memory is large enough, aligned and ours. A new tree is all zero bytes;
        // writing one by value could put it on the stack first.
        unsafe {
            tree.write_bytes(0, 1);
            start(decoder, Any::Dense(Vm::new(tree.as_mut())))
        }
    })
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
    status(|| {
        let (decoder, list) =
            (given(decoder)?, checked::<Vec<Entry, 1>>(memory, size, 2 * DECIFRA_ENTRY_SIZE)?);
        let view = ptr::slice_from_raw_parts_mut(
            list.as_ptr().cast::<Entry>(),
            size / DECIFRA_ENTRY_SIZE - 1,
        );
        // SAFETY: vectors of every capacity unsize to the one view type, so they differ only in
        // the length of their last field, which may be uninitialised. An empty one is therefore
        // an empty view of any capacity that the memory holds, after one entry's bytes of header.
        unsafe {
            list.write(Vec::new());
            start(decoder, Any::Sparse(Vm::new(&mut *(view as *mut VecView<Entry>))))
        }
    })
}

/// Sets up a `plang` decoder.
///
/// # Safety
///
/// `decoder` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_init_plang(decoder: *mut DecifraDecoder) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe { start(given(decoder)?, Any::Plang(Plang::new())) })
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
    // C may pass any number, which as an enum would be undefined behaviour.
    let walk = match walk {
        _ if walk == DecifraWalk::Zigzag as u32 => Walk::Zigzag,
        _ if walk == DecifraWalk::Parallel as u32 => Walk::Parallel,
        _ => return DecifraStatus::UnknownWalk,
    };
    // SAFETY: the caller's promise.
    status(|| unsafe { start(given(decoder)?, Any::Cube(Cube::new(walk))) })
}

fn checked<T>(memory: *mut c_void, size: usize, least: usize) -> Result<NonNull<T>, DecifraStatus> {
    match given(memory)? {
        _ if size < least => Err(DecifraStatus::ShortBuffer),
        memory if !memory.cast::<u64>().is_aligned() => Err(DecifraStatus::Misaligned),
        memory => Ok(memory.cast()),
    }
}

/// # Safety
///
/// `storage` is writable.
unsafe fn start(
    storage: NonNull<DecifraDecoder>,
    decoder: Any,
) -> Result<DecifraStatus, DecifraStatus> {
    // SAFETY: a `State` fits, as asserted above.
    unsafe { storage.cast().write(State { mark: READY, decoder }) };
    Ok(DecifraStatus::Ok)
}

/// The decoder in the caller's storage.
///
/// # Safety
///
/// `storage` is null, zeroed or set up, and nothing else uses it during `'a`.
pub(crate) unsafe fn decoder_in<'a>(
    storage: *mut DecifraDecoder,
) -> Result<&'a mut dyn Decoder, DecifraStatus> {
    let mut state = given(storage)?.cast::<State>();
    // SAFETY: the mark comes first, and any bytes are a `u32`.
    if unsafe { state.cast::<u32>().read() } != READY {
        return Err(DecifraStatus::NotInitialized);
    }
    // SAFETY: only `start` writes the mark, with the rest of a `State`.
    Ok(match &mut unsafe { state.as_mut() }.decoder {
        Any::Dense(decoder) => decoder,
        Any::Sparse(decoder) => decoder,
        Any::Plang(decoder) => decoder,
        Any::Cube(decoder) => decoder,
    })
}
