//! As much of a faulty word as a decoder has room to keep.

/// The largest valid number, 30,000³, has 14 digits.
const ROOM: usize = 14;
/// A longer word may give up its last four of those bytes to a character from further on.
const HEAD: usize = ROOM - 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Excerpt {
    bytes: [u8; ROOM],
    /// The length of a whole word, or else `CUT` or `CUT_WITH_ODD_CHARACTER`. An enum would take
    /// two bytes, and so make every `Error` eight bytes larger.
    extent: u8,
}

/// The bytes are the start of a longer word.
const CUT: u8 = ROOM as u8 + 1;
/// The first `HEAD` bytes are. The rest begin with a later character that a message should name.
const CUT_WITH_ODD_CHARACTER: u8 = CUT + 1;

impl Excerpt {
    pub(crate) fn of(word: &[u8]) -> Self {
        let mut excerpt = Self { bytes: [0; _], extent: word.len().min(CUT.into()) as u8 };
        let mut kept = 0;
        for (index, &byte) in word.iter().enumerate() {
            if excerpt.extent == CUT && index >= HEAD && starts_odd_character(byte) {
                excerpt.extent = CUT_WITH_ODD_CHARACTER;
                kept = HEAD;
            }
            if let Some(slot) = excerpt.bytes.get_mut(kept) {
                *slot = byte;
                kept += 1;
            }
        }
        excerpt
    }

    /// The start of the word.
    pub(crate) fn start(&self) -> &[u8] {
        if self.extent == CUT_WITH_ODD_CHARACTER { &self.bytes[..HEAD] } else { self.kept() }
    }

    /// The start of the word, and any odd character from further on.
    pub(crate) fn kept(&self) -> &[u8] {
        self.bytes.get(..self.extent.into()).unwrap_or(&self.bytes)
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.extent < CUT
    }
}

/// Returns true if `byte` starts a control, or a character past the accented Latin letters.
fn starts_odd_character(byte: u8) -> bool {
    !matches!(byte, b' '..=b'~' | 0x80..=0xBF | 0xC3)
}
