//! All that the formats of words know about lines.

/// Whether a word is the first of its line, and whether the word before it was.
///
/// Words are read one by one, whatever the lines. But where people keep to the statement's layout,
/// its lines can show that a count or a case is wrong.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct LineStarts(pub(crate) u8);

const WORD_BEFORE: u8 = 0b01;
const THIS_WORD: u8 = 0b10;

impl LineStarts {
    /// Those of the input's first word.
    pub(crate) const FIRST: Self = Self(THIS_WORD);

    pub(crate) fn starts_line(self) -> bool {
        self.0 & THIS_WORD != 0
    }

    pub(crate) fn word_before_started_line(self) -> bool {
        self.0 & WORD_BEFORE != 0
    }

    /// Returns true if the word before this one had its line to itself.
    pub(crate) fn follows_lone_word(self) -> bool {
        self.0 == WORD_BEFORE | THIS_WORD
    }

    pub(crate) fn pass_word(&mut self) {
        self.0 >>= 1;
    }

    pub(crate) fn pass_line_end(&mut self) {
        self.0 |= THIS_WORD;
    }
}
