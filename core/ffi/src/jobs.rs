//! Job after job, in one stream of input.

use crate::state::{DecifraDecoder, state_in};
use crate::status::{DecifraStatus, non_null, status};

/// Gets ready for the next job, whether the last one succeeded, failed or was abandoned. It forgets
/// that job and any of its output that is waiting, and returns at once. `decifra_decode` then
/// discards the rest of that job, passes over each Ctrl-Z, and starts on the next. If no job has
/// begun, nothing is discarded.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_next_job(decoder: *mut DecifraDecoder) -> DecifraStatus {
    status(|| {
        // SAFETY: the caller's promise.
        let (decoder, jobs) = unsafe { state_in(decoder) }?;
        jobs.ask_for_next();
        decoder.reset();
        Ok(DecifraStatus::Ok)
    })
}

/// Gives how many bytes, other than whitespace and Ctrl-Z, have been discarded since the last
/// `decifra_next_job`. The count is complete once the next job has begun, so read it when that job
/// ends. If the job before it succeeded, anything but 0 means that input was ignored.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_discarded(
    decoder: *mut DecifraDecoder,
    count: *mut usize,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe {
        non_null(count)?.write(state_in(decoder)?.1.discarded());
        Ok(DecifraStatus::Ok)
    })
}
