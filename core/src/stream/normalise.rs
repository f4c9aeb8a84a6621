//! Normalises byte order marks (BOMs), line ends and no-break spaces.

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
#[repr(align(2))] // A chip then passes it in one register.
pub(crate) struct Character {
    pub(crate) byte: u8,
    pub(crate) width: u8,
}

impl Character {
    /// What ends a word that has no separator.
    pub(crate) const NO_WIDTH: Self = Self { byte: b' ', width: 0 };

    /// A byte that stood in the input as it is.
    #[inline(always)]
    pub(crate) const fn plain(byte: u8) -> Self {
        Self { byte, width: 1 }
    }
}

/// What comes of a byte of input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normalised {
    pub(crate) character: Option<Character>,
    /// If this is false, the character is an earlier byte, which was held back and turns out to be
    /// ordinary text. The same byte must then be pushed again.
    pub(crate) is_taken: bool,
}

/// The sequence that the last bytes may have begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Pending {
    Nothing,
    BomByte1,
    BomByte2,
    /// It was no BOM, and the second of its bytes has still to be passed on.
    NoBom,
    NoBreakSpace,
    /// The CR has already been passed on as an LF, so that its line is answered without waiting.
    Crlf,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Normaliser(Pending);

impl Normaliser {
    pub(crate) const fn new() -> Self {
        Self(Pending::Nothing)
    }

    /// Takes a byte. A BOM is dropped at the start of any line, since joined files have one for
    /// each file.
    #[inline]
    pub(crate) fn push(&mut self, byte: u8, starts_line: impl Fn() -> bool) -> Normalised {
        let take = |character| Normalised { character, is_taken: true };
        let release =
            |held| Normalised { character: Some(Character::plain(held)), is_taken: false };
        let normalised;
        (self.0, normalised) = match self.0 {
            Pending::BomByte1 if byte == BOM[1] => (Pending::BomByte2, take(None)),
            Pending::BomByte1 => (Pending::Nothing, release(BOM[0])),
            Pending::BomByte2 if byte == BOM[2] => (Pending::Nothing, take(None)),
            Pending::BomByte2 => (Pending::NoBom, release(BOM[0])),
            Pending::NoBom => (Pending::Nothing, release(BOM[1])),
            Pending::NoBreakSpace if byte == NO_BREAK_SPACE[1] => {
                (Pending::Nothing, take(Some(Character { byte: b' ', width: 2 })))
            }
            Pending::NoBreakSpace => (Pending::Nothing, release(NO_BREAK_SPACE[0])),
            Pending::Crlf if completes_cr(byte) => (Pending::Nothing, take(None)),
            _ if byte == b'\r' => (Pending::Crlf, take(Some(Character::plain(b'\n')))),
            _ if byte == NO_BREAK_SPACE[0] => (Pending::NoBreakSpace, take(None)),
            _ if byte == BOM[0] && starts_line() => (Pending::BomByte1, take(None)),
            _ => (Pending::Nothing, take(Some(Character::plain(byte)))),
        };
        normalised
    }

    /// Returns true if no partial CRLF, BOM or no-break space is pending.
    #[inline(always)]
    pub(crate) fn is_idle(&self) -> bool {
        self.0 == Pending::Nothing
    }

    /// Forgets a pending CR if the `next` byte is no part of its line end, and then returns true.
    #[cfg(feature = "simd")]
    pub(crate) fn closes_cr(&mut self, next: u8) -> bool {
        let closes = self.0 == Pending::Crlf && !completes_cr(next);
        if closes {
            self.0 = Pending::Nothing;
        }
        closes
    }
}

/// Windows ends a line with CR LF, and telnet with CR NUL.
fn completes_cr(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\0')
}
