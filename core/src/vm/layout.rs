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

use super::machine::{ADD, HALT, PRINT};
use crate::fault::ErrorKind;
use crate::stream::LineStarts;

/// What has been seen of a message's lines. A word is lone if it has its line to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum LinesSeen {
    /// The count shares its line, so the lines show nothing.
    CountWithOthers,
    /// The count has just been read. The next word will show whether it is lone.
    AfterCount,
    /// The same, but the count before it was lone, so this one must be.
    AfterCountThatMustBeLone,
    /// The count is lone. No word past the line of HALT has come yet.
    LoneCount,
    /// The first word past that line was a 1, which could be a count.
    AfterUnusedOne,
    /// It was another number that could be a count.
    AfterUnusedNumber,
    /// That number was lone, and an opcode followed it.
    AfterLoneNumberAndOpcode,
    /// The count is lone, and nothing can show any more that it is too large.
    LoneCountAndNoHiddenMessage,
}

impl LinesSeen {
    /// Takes the count of the next message, which is not the final `0`.
    #[inline(always)]
    pub(crate) fn on_count(&mut self, lines: LineStarts) -> Result<(), ErrorKind> {
        *self = match *self {
            Self::CountWithOthers => Self::AfterCount,
            _ if lines.starts_line() => Self::AfterCountThatMustBeLone,
            _ => return Err(ErrorKind::CountTooSmall),
        };
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn on_opcode(&mut self, lines: LineStarts) -> Result<(), ErrorKind> {
        if matches!(self, Self::AfterCount | Self::AfterCountThatMustBeLone) {
            *self = match *self {
                _ if lines.follows_lone_word() => Self::LoneCount,
                Self::AfterCount => Self::CountWithOthers,
                _ => return Err(ErrorKind::CountTooSmall),
            };
        }
        Ok(())
    }

    /// Where an opcode is lone, so may any word be, and a lone number is no sign of a count.
    #[inline(always)]
    pub(crate) fn on_first_operand(&mut self, lines: LineStarts) {
        if lines.follows_lone_word() && *self == Self::LoneCount {
            *self = Self::LoneCountAndNoHiddenMessage;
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
            (Self::CountWithOthers, _) | (Self::LoneCount, false) => return Ok(()),
            (Self::LoneCount, true) if (1..left as i32).contains(&number) => {
                if number == 1 {
                    Self::AfterUnusedOne
                } else {
                    Self::AfterUnusedNumber
                }
            }
            (Self::AfterUnusedOne, true) if number == HALT => return Err(ErrorKind::CountTooLarge),
            (Self::AfterUnusedNumber, true) if matches!(number, ADD | PRINT | HALT) => {
                Self::AfterLoneNumberAndOpcode
            }
            (Self::AfterLoneNumberAndOpcode, false) => return Err(ErrorKind::CountTooLarge),
            _ => Self::LoneCountAndNoHiddenMessage,
        };
        Ok(())
    }

    /// Returns true if the next unused word cannot matter, whatever it is and wherever it stands.
    #[cfg(feature = "simd")]
    pub(crate) fn is_settled(self) -> bool {
        matches!(self, Self::CountWithOthers | Self::LoneCountAndNoHiddenMessage)
    }
}
