//! What every function returns, and the checks of its pointers.

/// What a call did. A negative status means that the call was wrong, and changed no decoder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum DecifraStatus {
    /// The call did what it was asked to.
    Ok = 0,
    /// All the input was read, and no output is waiting.
    NeedsInput = 1,
    /// The output is full, and more is waiting.
    NeedsRoom = 2,
    /// The input has ended, and all of it was decoded and written.
    Done = 3,
    /// The input is faulty, and everything before the fault was written. See `decifra_fault`.
    Fault = 5,
    /// A job has been answered, but bytes of it were lost.
    Lost = 6,
    /// A pointer was null.
    NullPointer = -1,
    /// A buffer or a memory was too small.
    ShortBuffer = -2,
    /// A memory was not aligned as a `uint64_t` is.
    Misaligned = -3,
    /// No `decifra_init` function has succeeded on the decoder.
    NotInitialized = -4,
    /// The walk was not a `DecifraWalk`.
    UnknownWalk = -5,
    /// The decoder has not reported a fault.
    NoFault = -6,
}

/// Lets the body of a function use `?`.
pub(crate) fn status(body: impl FnOnce() -> Result<DecifraStatus, DecifraStatus>) -> DecifraStatus {
    body().unwrap_or_else(|wrong| wrong)
}

/// A C buffer as a raw slice. An empty one may be null.
pub(crate) fn buffer<T>(start: *const T, size: usize) -> Result<*mut [T], DecifraStatus> {
    let start = match size {
        0 => core::ptr::dangling(),
        _ => non_null(start.cast_mut())?.as_ptr().cast_const(),
    };
    Ok(core::ptr::slice_from_raw_parts_mut(start.cast_mut(), size))
}

pub(crate) fn non_null<T>(pointer: *mut T) -> Result<core::ptr::NonNull<T>, DecifraStatus> {
    core::ptr::NonNull::new(pointer).ok_or(DecifraStatus::NullPointer)
}
