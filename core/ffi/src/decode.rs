//! The slice interface, and detecting the format.

use core::ptr::NonNull;

use decifra_core::{Format, Progress, Status, Told};

use crate::state::{AnyServer, DecifraDecoder, server_in};
use crate::status::{DecifraStatus, buffer, non_null, status};

/// The byte that ends the input. A decoder stops in front of it and never counts it as read.
pub const DECIFRA_CTRL_Z: u8 = 0x1A;

/// How far a call came.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct DecifraProgress {
    /// The bytes taken from the start of the input. Pass the rest again.
    pub read: usize,
    /// The bytes put at the start of the output. They count whatever the status is.
    pub written: usize,
}

/// The answer of `decifra_tell` and `decifra_told`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DecifraFormat {
    /// The input is only whitespace.
    Blank = 0,
    /// Messages that are programs.
    Vm = 1,
    /// The P language.
    Plang = 2,
    /// The cube.
    Cube = 3,
}

/// Decodes as much of `input` as `output` has room for. Any sizes work, and an empty input
/// never means the end. Once done or at a fault, it repeats that status until
/// `decifra_reset`.
///
/// # Safety
///
/// `decoder` is zeroed or set up. The buffers have the sizes given and do not overlap; an empty
/// one may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_decode(
    decoder: *mut DecifraDecoder,
    input: *const u8,
    input_size: usize,
    output: *mut u8,
    output_size: usize,
    progress: *mut DecifraProgress,
) -> DecifraStatus {
    let decode = |server: &mut AnyServer, input: &[u8], output: &mut [u8]| {
        let Progress { read, written, status } = server.decoder().decode_job(input, output);
        let status = match status {
            Status::NeedsInput => DecifraStatus::NeedsInput,
            Status::NeedsRoom => DecifraStatus::NeedsRoom,
            Status::Done(_) => DecifraStatus::Done,
            Status::Failed(_) => DecifraStatus::Fault,
        };
        Progress { read, written, status }
    };
    // SAFETY: the caller's promise.
    unsafe { with_slices(decoder, (input, input_size), (output, output_size), progress, decode) }
}

/// Checks the pointers of a call, and reports what `step` does with them.
///
/// # Safety
///
/// As for `decifra_decode`.
pub(crate) unsafe fn with_slices(
    decoder: *mut DecifraDecoder,
    input: (*const u8, usize),
    output: (*mut u8, usize),
    progress: *mut DecifraProgress,
    step: impl FnOnce(&mut AnyServer, &[u8], &mut [u8]) -> Progress<DecifraStatus>,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe {
        let progress = non_null(progress)?;
        progress.write(DecifraProgress::default());
        let input = &*buffer(input.0, input.1)?;
        let output = &mut *buffer(output.0, output.1)?;
        let Progress { read, written, status } = step(server_in(decoder)?, input, output);
        progress.write(DecifraProgress { read, written });
        Ok(status)
    })
}

/// Says that the input has ended. Call it again for as long as it needs room.
///
/// # Safety
///
/// As for `decifra_decode`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_finish(
    decoder: *mut DecifraDecoder,
    output: *mut u8,
    output_size: usize,
    progress: *mut DecifraProgress,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    unsafe { decifra_decode(decoder, &DECIFRA_CTRL_Z, 1, output, output_size, progress) }
}

/// Gives true once the final 0 of `vm` or the last case of `cube` has been read. Where nothing ends
/// the input, call `decifra_finish` then. `plang` has no end of its own.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_format_has_ended(
    decoder: *mut DecifraDecoder,
    has_ended: *mut bool,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe {
        non_null(has_ended)?.write(server_in(decoder)?.decoder().format_has_ended());
        Ok(DecifraStatus::Ok)
    })
}

/// Forgets the input so far, and any fault, to start on a new one.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_reset(decoder: *mut DecifraDecoder) -> DecifraStatus {
    status(|| {
        // SAFETY: the caller's promise.
        unsafe { server_in(decoder) }?.reset();
        Ok(DecifraStatus::Ok)
    })
}

/// Detects the format from the start of an input; `ended` says that `prefix` is all of it. The
/// status is OK, NEEDS_INPUT for a longer prefix, or FAULT if it matches no format.
///
/// # Safety
///
/// `prefix` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_tell(
    prefix: *const u8,
    size: usize,
    ended: bool,
    format: *mut DecifraFormat,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe {
        let format = non_null(format)?;
        let told = Format::tell(&*buffer(prefix, size)?, ended);
        Ok(told.map_or(DecifraStatus::Fault, |told| answer(told, format)))
    })
}

/// Gives the format that a decoder has detected, or was set up for. The status is OK, or
/// NEEDS_INPUT if it has found none.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_told(
    decoder: *mut DecifraDecoder,
    format: *mut DecifraFormat,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe { Ok(answer(server_in(decoder)?.decoder().told(), non_null(format)?)) })
}

/// # Safety
///
/// `format` is writable.
unsafe fn answer(told: Told, format: NonNull<DecifraFormat>) -> DecifraStatus {
    let found = match told {
        Told::Blank => DecifraFormat::Blank,
        Told::Format(Format::Vm) => DecifraFormat::Vm,
        Told::Format(Format::Plang) => DecifraFormat::Plang,
        Told::Format(Format::Cube) => DecifraFormat::Cube,
        Told::NeedsInput => return DecifraStatus::NeedsInput,
    };
    // SAFETY: the caller's promise.
    unsafe { format.write(found) };
    DecifraStatus::Ok
}
