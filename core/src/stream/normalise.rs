//! Normalises byte order marks (BOMs), line ends and no-break spaces.

use core::mem;

/// The byte that ends the input where nothing else can, as on a serial line.
///
/// A [`Decoder`](crate::Decoder) stops in front of it and never counts it as read. A
/// [`Server`](crate::Server) takes it for the end of a job.
#[doc(alias = "EOF", alias = "SUB")]
pub const CTRL_Z: u8 = 0x1A;

pub(crate) const BOM: [u8; 3] = [0xEF, 0xBB, 0xBF];
pub(crate) const NO_BREAK_SPACE: [u8; 2] = [0xC2, 0xA0];

/// Returns true for the bytes that separate words: those that C's `scanf` skips.
///
/// Unlike [`u8::is_ascii_whitespace`], it includes the vertical tab.
pub const fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A byte of normalised text, and how many columns it took in the input.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Character {
    pub(crate) byte: u8,
    pub(crate) width: u8,
}

impl Character {
    /// A byte that stood in the input as it is.
    #[inline(always)]
    pub(crate) const fn plain(byte: u8) -> Self {
        Self { byte, width: 1 }
    }
}

/// The characters that one byte of input completes: from none to three.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Characters {
    /// Earlier bytes that were held back, and turn out to be ordinary text.
    released: &'static [u8],
    pub(crate) last: Option<Character>,
}

impl Characters {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.released.is_empty() && self.last.is_none()
    }
}

impl Iterator for Characters {
    type Item = Character;

    #[inline(never)]
    fn next(&mut self) -> Option<Character> {
        let released = self.released.split_off_first();
        released.map(|&byte| Character::plain(byte)).or_else(|| self.last.take())
    }
}

/// The sequence that the last bytes may have begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Pending {
    Nothing,
    BomByte1,
    BomByte2,
    NoBreakSpace,
    /// The CR has already been passed on as an LF, so that its line is answered without waiting.
    Crlf,
    /// No more input is taken.
    Closed,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Normaliser(Pending);

impl Normaliser {
    pub(crate) const fn new() -> Self {
        Self(Pending::Nothing)
    }

    /// Takes a byte, and returns the characters that it completes.
    /// A BOM is dropped at the start of any line, since joined files have one for each file.
    #[inline]
    pub(crate) fn push(&mut self, byte: u8, starts_line: bool) -> Characters {
        let continued = match self.0 {
            Pending::Nothing | Pending::Crlf if byte == BOM[0] && starts_line => {
                Some(Pending::BomByte1)
            }
            Pending::BomByte1 if byte == BOM[1] => Some(Pending::BomByte2),
            Pending::BomByte2 if byte == BOM[2] => Some(Pending::Nothing),
            Pending::Crlf if completes_cr(byte) => Some(Pending::Nothing),
            Pending::NoBreakSpace if byte == NO_BREAK_SPACE[1] => Some(Pending::Nothing),
            _ => None,
        };
        if let Some(pending) = continued {
            let is_space = mem::replace(&mut self.0, pending) == Pending::NoBreakSpace;
            return Characters {
                released: &[],
                last: is_space.then_some(Character { byte: b' ', width: 2 }),
            };
        }
        let released = match self.0 {
            Pending::BomByte1 => &BOM[..1],
            Pending::BomByte2 => &BOM[..2],
            Pending::NoBreakSpace => &NO_BREAK_SPACE[..1],
            Pending::Nothing | Pending::Crlf | Pending::Closed => &[],
        };
        self.0 = match byte {
            b'\r' => Pending::Crlf,
            _ if byte == NO_BREAK_SPACE[0] => Pending::NoBreakSpace,
            _ => Pending::Nothing,
        };
        let last = match self.0 {
            Pending::Crlf => Some(b'\n'),
            Pending::NoBreakSpace => None,
            _ => Some(byte),
        };
        Characters { released, last: last.map(Character::plain) }
    }

    /// Makes it busy for good, so that a loop over common bytes need not ask whether to stop.
    pub(crate) fn close(&mut self) {
        self.0 = Pending::Closed;
    }

    /// Returns true if no partial CRLF, BOM or no-break space is pending.
    #[inline(always)]
    pub(crate) fn is_idle(&self) -> bool {
        self.0 == Pending::Nothing
    }

    /// Like `is_idle`, but first drops a pending CR if the `next` byte is no part of its line end.
    #[cfg(feature = "simd")]
    pub(crate) fn is_idle_before(&mut self, next: u8) -> bool {
        if self.0 == Pending::Crlf && !completes_cr(next) {
            self.0 = Pending::Nothing;
        }
        self.is_idle()
    }
}

/// Windows ends a line with CR LF, and telnet with CR NUL.
fn completes_cr(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\0')
}
