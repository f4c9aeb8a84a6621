//! What the lines of a message show about its count N.
//!
//! A wrong count can leave words that are valid all the same, but are other messages:
//!
//! ```text
//! 3                    N is too small, and      5         N is too large, and
//! 42 1 0 3 42 2 0      makes up a message.      42 1 0    takes in the next
//! 0                                             1         message.
//!                                               0
//!                                               0
//! ```

use crate::fault::ErrorKind;
use crate::stream::LineStarts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Layout {
    /// The count shares its line, so the lines show nothing.
    Free,
    /// The count is the last word that was read.
    Unknown,
    /// The count stands alone on its line. No word past the line of HALT has come yet.
    Watched,
    /// The last word was the first past that line, and could be a count.
    Suspect,
    /// The count stands alone, but nothing can show any more that it is too large.
    Settled,
}

impl Layout {
    /// Takes the count of the next message, which is not the final `0`.
    #[inline(always)]
    pub(crate) fn on_count(&mut self, lines: LineStarts) -> Result<(), ErrorKind> {
        if *self != Self::Free && !lines.starts_line() {
            return Err(ErrorKind::CountTooSmall);
        }
        *self = Self::Unknown;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn on_opcode(&mut self, lines: LineStarts) {
        if *self == Self::Unknown {
            *self = if lines.follows_lone_word() { Self::Watched } else { Self::Free };
        }
    }

    /// Where an opcode stands alone, so may any word, and a lone number is no sign of a count.
    #[inline(always)]
    pub(crate) fn on_first_operand(&mut self, lines: LineStarts) {
        if lines.follows_lone_word() && *self == Self::Watched {
            *self = Self::Settled;
        }
    }

    /// Takes a word after HALT. It is the first of the `left` words that are still due.
    #[inline(always)]
    pub(crate) fn on_unused(
        &mut self,
        number: i32,
        left: u32,
        lines: LineStarts,
    ) -> Result<(), ErrorKind> {
        *self = match (*self, lines.starts_line()) {
            (Self::Watched, true) if (1..left as i32).contains(&number) => Self::Suspect,
            (Self::Suspect, true) => return Err(ErrorKind::CountTooLarge),
            (Self::Watched, true) | (Self::Suspect, false) => Self::Settled,
            (unchanged, _) => unchanged,
        };
        Ok(())
    }
}
