//! What a `DecifraDecoder` really holds.

use core::ptr::NonNull;

use decifra_core::cube::Cube;
use decifra_core::plang::Plang;
use decifra_core::vm::{Memory, Vm};
use decifra_core::{Auto, Decoder, Format, JobDecoder, Server, Told};

use crate::status::{DecifraStatus, non_null};

/// A decoder of any format: 288 bytes on a 32-bit chip. Its contents are private.
///
/// It may be moved. But two copies of a decoder that has a memory share that one memory, so use
/// only one of them.
#[derive(Debug)]
#[repr(C)]
pub struct DecifraDecoder {
    words: [u64; 32],
    pointers: [usize; 8],
}

/// What C can ask of a decoder. A `dyn Decoder` would link the iterator too.
pub(crate) trait AnyDecoder: JobDecoder {
    fn format_has_ended(&self) -> bool;
    fn told(&self) -> Told;
}

macro_rules! any_decoder {
    ([$($generics:tt)*] $decoder:ty, $told:expr) => {
        impl<$($generics)*> AnyDecoder for $decoder {
            fn format_has_ended(&self) -> bool {
                Decoder::format_has_ended(self)
            }

            fn told(&self) -> Told {
                $told(self)
            }
        }
    };
}
any_decoder!([M: Memory + ?Sized] Vm<'_, M>, |_| Told::Format(Format::Vm));
any_decoder!([] Plang, |_| Told::Format(Format::Plang));
any_decoder!([] Cube, |_| Told::Format(Format::Cube));
any_decoder!([M: Memory + ?Sized] Auto<'_, M>, Auto::told);

/// Every decoder is kept in a server. Only a program that serves links the server's code.
pub(crate) type AnyServer = Server<dyn AnyDecoder>;

#[repr(C)]
struct Header {
    /// `READY`, to catch a decoder that was never set up, such as a zeroed static.
    magic: u32,
    /// Finds the decoder behind this header. Only this names the decoder's type, so a program
    /// links only the formats that it sets up.
    find: unsafe fn(NonNull<Header>) -> &'static mut AnyServer,
}

const READY: u32 = 0xDEC1_F2A0;

#[repr(C)]
struct State<D> {
    header: Header,
    server: Server<D>,
}

/// Moves `decoder` into the caller's storage.
///
/// # Safety
///
/// `storage` is writable.
pub(crate) unsafe fn start<D: AnyDecoder + 'static>(
    storage: NonNull<DecifraDecoder>,
    decoder: D,
) -> Result<DecifraStatus, DecifraStatus> {
    const {
        assert!(size_of::<State<D>>() <= size_of::<DecifraDecoder>());
        assert!(align_of::<State<D>>() <= align_of::<DecifraDecoder>());
    }
    let header = Header { magic: READY, find: find::<D> };
    // SAFETY: the state fits, as asserted above.
    unsafe { storage.cast().write(State { header, server: Server::new(decoder) }) };
    Ok(DecifraStatus::Ok)
}

/// # Safety
///
/// `header` is the start of a `State<D>`, and nothing else uses that while the result is in use.
unsafe fn find<D: AnyDecoder + 'static>(header: NonNull<Header>) -> &'static mut AnyServer {
    // SAFETY: the caller's promise.
    unsafe { &mut (*header.cast::<State<D>>().as_ptr()).server }
}

/// The server in the caller's storage.
///
/// # Safety
///
/// `storage` is null, zeroed or set up, and nothing else uses it during `'a`.
pub(crate) unsafe fn server_in<'a>(
    storage: *mut DecifraDecoder,
) -> Result<&'a mut AnyServer, DecifraStatus> {
    let header = non_null(storage)?.cast::<Header>();
    // SAFETY: the magic number comes first, and any bytes are a `u32`.
    if unsafe { header.cast::<u32>().read() } != READY {
        return Err(DecifraStatus::NotInitialized);
    }
    // SAFETY: only `start` writes the magic number, with the `find` for the rest of the state.
    Ok(unsafe { (header.as_ref().find)(header) })
}
