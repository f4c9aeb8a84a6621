//! Evens out how text was saved (byte order mark, line ends, no-break spaces) and keeps the place.

use core::fmt;

/// The byte that ends the input where nothing else can, as on a serial line.
///
/// A [`Decoder`](crate::Decoder) stops in front of it and never counts it as read. So however a
/// job ended, the next one starts after the first `CTRL_Z` that is still unread.
pub const CTRL_Z: u8 = 0x1A;

const MARK: [u8; 3] = [0xEF, 0xBB, 0xBF];
pub(crate) const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];

/// A place in the input. It is displayed as `LINE:COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The byte of that line, from 1. A byte order mark does not count.
    pub column: u64,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// What the bytes so far leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Open {
    Nothing,
    Start,
    OneOfMark,
    TwoOfMark,
    /// Two bytes looked like a mark and were not; the second is still to be handed on.
    FalseMark,
    HalfNoBreakSpace,
    Cr,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Text {
    open: Open,
    /// The place of the next byte to be handed on.
    pub place: Place,
}

impl Text {
    pub const fn new() -> Self {
        Self { open: Open::Start, place: Place::START }
    }

    /// Takes the next byte of clean text off `input`. A [`CTRL_Z`] is returned, but left there.
    pub fn next(&mut self, input: &mut &[u8]) -> Option<u8> {
        loop {
            let (&byte, rest) = input.split_first()?;
            let (open, clean) = match self.open {
                Open::Start if byte == MARK[0] => (Open::OneOfMark, None),
                Open::OneOfMark if byte == MARK[1] => (Open::TwoOfMark, None),
                Open::TwoOfMark if byte == MARK[2] => (Open::Nothing, None),
                Open::HalfNoBreakSpace if byte == NO_BREAK_SPACE[1] => {
                    self.place.column += 1;
                    (Open::Nothing, Some(b' '))
                }
                Open::Cr if byte == b'\n' => (Open::Nothing, None),

                // What was held back is ordinary text after all, and goes before `byte`.
                Open::OneOfMark => return Some(self.hand_on(MARK[0], Open::Nothing)),
                Open::TwoOfMark => return Some(self.hand_on(MARK[0], Open::FalseMark)),
                Open::FalseMark => return Some(self.hand_on(MARK[1], Open::Nothing)),
                Open::HalfNoBreakSpace => {
                    return Some(self.hand_on(NO_BREAK_SPACE[0], Open::Nothing));
                }

                _ if byte == CTRL_Z => return Some(CTRL_Z),
                _ if byte == NO_BREAK_SPACE[0] => (Open::HalfNoBreakSpace, None),
                _ if byte == b'\r' => (Open::Cr, Some(b'\n')),
                _ => (Open::Nothing, Some(byte)),
            };
            *input = rest;
            match clean {
                Some(byte) => return Some(self.hand_on(byte, open)),
                None => self.open = open,
            }
        }
    }

    /// Goes on after a [`CTRL_Z`] as after any byte.
    pub fn pass_ctrl_z(&mut self) {
        self.hand_on(CTRL_Z, Open::Nothing);
    }

    fn hand_on(&mut self, byte: u8, open: Open) -> u8 {
        self.open = open;
        match byte {
            b'\n' => self.place = Place { line: self.place.line + 1, column: 1 },
            _ => self.place.column += 1,
        }
        byte
    }

    /// Drops the LF of a CRLF, and says whether `input` now means the same without what came before.
    #[cfg(feature = "simd")]
    pub fn settle(&mut self, input: &mut &[u8]) -> bool {
        if self.open == Open::Cr && !input.is_empty() {
            *input = input.strip_prefix(b"\n").unwrap_or(input);
            self.open = Open::Nothing;
        }
        self.open == Open::Nothing
    }
}
