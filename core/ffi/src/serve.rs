//! Jobs on a serial line.

use decifra_core::{Outcome, Progress, ServerStatus};

use crate::decode::{DecifraProgress, with_slices};
use crate::state::{AnyServer, DecifraDecoder, server_in};
use crate::status::{DecifraStatus, non_null, status};

/// Takes the place of `decifra_decode`, to answer job after job. A job is an input and a Ctrl-Z. Its
/// reply is the answer, a Ctrl-Z, and a line with the outcome and two CRCs.
///
/// The status is DONE, FAULT or LOST when the output ends a reply, and the next call starts on the
/// next job. So send all that is written, pass the unread input again, and receive more only after
/// NEEDS_INPUT.
///
/// # Safety
///
/// As for `decifra_decode`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_serve(
    decoder: *mut DecifraDecoder,
    input: *const u8,
    input_size: usize,
    output: *mut u8,
    output_size: usize,
    progress: *mut DecifraProgress,
) -> DecifraStatus {
    let serve = |server: &mut AnyServer, input: &[u8], output: &mut [u8]| {
        let Progress { read, written, status } = server.step(input, output);
        let status = match status {
            ServerStatus::NeedsInput => DecifraStatus::NeedsInput,
            ServerStatus::NeedsRoom => DecifraStatus::NeedsRoom,
            ServerStatus::Replied(Outcome::Ok) => DecifraStatus::Done,
            ServerStatus::Replied(Outcome::Fault(_) | Outcome::Full(_)) => DecifraStatus::Fault,
            ServerStatus::Replied(Outcome::Lost) => DecifraStatus::Lost,
        };
        Progress { read, written, status }
    };
    // SAFETY: the caller's promise.
    unsafe { with_slices(decoder, (input, input_size), (output, output_size), progress, serve) }
}

/// Says that bytes may be missing after those that `decifra_serve` has read, as after a UART's
/// overrun. Nothing more of that job is decoded, and its outcome is `lost`.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_lose_bytes(decoder: *mut DecifraDecoder) -> DecifraStatus {
    status(|| {
        // SAFETY: the caller's promise.
        unsafe { server_in(decoder) }?.lose_bytes();
        Ok(DecifraStatus::Ok)
    })
}

/// Gives true from the first byte of a job to the end of its reply. If a sender falls silent during
/// a job, `decifra_reset` abandons that job.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_has_open_job(
    decoder: *mut DecifraDecoder,
    has_open_job: *mut bool,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe {
        non_null(has_open_job)?.write(server_in(decoder)?.has_open_job());
        Ok(DecifraStatus::Ok)
    })
}
