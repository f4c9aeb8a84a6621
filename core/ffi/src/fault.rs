//! A decoder's fault, as data and as words.

use core::ffi::c_char;
use core::fmt::{self, Write};

use decifra_core::{Error, ErrorKind, Place, Status};

use crate::state::{DecifraDecoder, server_in};
use crate::status::{DecifraStatus, buffer, non_null, status};

/// Bytes that are enough for `decifra_describe`.
pub const DECIFRA_DESCRIPTION_SIZE: usize = 320;

/// The kinds of fault. Later releases may add some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum DecifraKind {
    /// None of the others.
    Other = 0,
    /// A word is not an optional sign followed by digits.
    NotANumber = 1,
    /// A word has more than 32 bytes.
    TooLong = 2,
    /// A number is outside its limits.
    OutOfRange = 3,
    /// The input ends before the final 0 or the last case.
    CutShort = 4,
    /// An opcode is not ADD, PRINT or HALT.
    UnknownOpcode = 5,
    /// An instruction leaves no room for HALT within the message's count.
    NoHalt = 6,
    /// The trie or the sparse memory has no room for an ADD.
    MemoryFull = 7,
    /// A letter has no `p` before it.
    LetterWithoutP = 8,
    /// A `p` has nothing after it on its line.
    PWithoutLetter = 9,
    /// The mode is not `N` or `C`.
    UnknownMode = 10,
    /// The start of the input matches no format.
    UnknownFormat = 11,
    /// Something other than whitespace follows the final 0 or the last case.
    TextAfterEnd = 12,
    /// A count stands alone on its line, but the next one does not start a line.
    CountTooSmall = 13,
    /// A count takes in what the lines show to be the next message.
    CountTooLarge = 14,
    /// A case is neither on one line, nor a number to a line.
    SplitCase = 15,
}

/// A fault in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct DecifraFault {
    /// The line of the faulty word or letter, from 1.
    pub line: u64,
    /// The byte of that line, from 1.
    pub column: u64,
    /// What is wrong.
    pub kind: DecifraKind,
}

/// Gives the fault that a decoder has reported. After `decifra_serve`, ask before its next call.
///
/// # Safety
///
/// `decoder` is zeroed or set up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_fault(
    decoder: *mut DecifraDecoder,
    fault: *mut DecifraFault,
) -> DecifraStatus {
    // SAFETY: the caller's promise.
    status(|| unsafe {
        let fault = non_null(fault)?;
        let error = error_of(decoder)?;
        let Place { line, column } = error.place();
        fault.write(DecifraFault { line, column, kind: kind(error.kind()) });
        Ok(DecifraStatus::Ok)
    })
}

/// Puts that fault into words, as `LINE:COLUMN: cause` and a NUL. If the status is SHORT_BUFFER,
/// `text` has as much as fits. Firmware that never calls this does not link the messages.
///
/// # Safety
///
/// `decoder` is zeroed or set up, and `text` has `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn decifra_describe(
    decoder: *mut DecifraDecoder,
    text: *mut c_char,
    size: usize,
) -> DecifraStatus {
    status(|| {
        let start = non_null(text)?.cast().as_ptr();
        // SAFETY: the caller's promise.
        let text = unsafe { &mut *buffer(start, size)? };
        // SAFETY: the caller's promise.
        let error = unsafe { error_of(decoder) }?;
        text.fill(0);
        let (_nul, room) = text.split_last_mut().ok_or(DecifraStatus::ShortBuffer)?;
        write!(Room(room.iter_mut()), "{error}").or(Err(DecifraStatus::ShortBuffer))?;
        Ok(DecifraStatus::Ok)
    })
}

/// # Safety
///
/// As for `server_in`.
#[inline(always)]
unsafe fn error_of(decoder: *mut DecifraDecoder) -> Result<Error, DecifraStatus> {
    // SAFETY: the caller's promise.
    match unsafe { server_in(decoder) }?.decoder().decode_job(&[], &mut []).status {
        Status::Failed(error) => Ok(error),
        _ => Err(DecifraStatus::NoFault),
    }
}

fn kind(kind: ErrorKind) -> DecifraKind {
    match kind {
        ErrorKind::NotANumber => DecifraKind::NotANumber,
        ErrorKind::TooLong => DecifraKind::TooLong,
        ErrorKind::OutOfRange => DecifraKind::OutOfRange,
        ErrorKind::CutShort => DecifraKind::CutShort,
        ErrorKind::UnknownOpcode => DecifraKind::UnknownOpcode,
        ErrorKind::NoHalt => DecifraKind::NoHalt,
        ErrorKind::MemoryFull => DecifraKind::MemoryFull,
        ErrorKind::LetterWithoutP => DecifraKind::LetterWithoutP,
        ErrorKind::PWithoutLetter => DecifraKind::PWithoutLetter,
        ErrorKind::UnknownMode => DecifraKind::UnknownMode,
        ErrorKind::UnknownFormat => DecifraKind::UnknownFormat,
        ErrorKind::TextAfterEnd => DecifraKind::TextAfterEnd,
        ErrorKind::CountTooSmall => DecifraKind::CountTooSmall,
        ErrorKind::CountTooLarge => DecifraKind::CountTooLarge,
        ErrorKind::SplitCase => DecifraKind::SplitCase,
        _ => DecifraKind::Other,
    }
}

struct Room<'a>(core::slice::IterMut<'a, u8>);

impl Write for Room<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| self.0.next().map(|slot| *slot = byte).ok_or(fmt::Error))
    }
}
