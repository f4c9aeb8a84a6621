//! What a fault records. Its wording is in `explain`.

use core::fmt;

use super::excerpt::Excerpt;
use crate::stream::Place;

/// A fault in the input.
///
/// It is displayed as `LINE:COLUMN: cause`, with what to do where there is a likely reason.
///
/// ```
/// use decifra_core::{Decoder, ErrorKind, Field, vm::{Sparse, Vm}};
///
/// let mut memory = Sparse::<2>::new();
/// let error = Vm::new(&mut memory).bytes(*b"5\n18 1 1 1001 0").find_map(Result::err).unwrap();
/// assert_eq!((error.kind(), error.field()), (ErrorKind::OutOfRange, Some(Field::Amount)));
/// assert_eq!(error.to_string(), "2:8: ADD's amount must be from -1000 to 1000, found 1001");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias = "fault")]
// An iterator's item keeps its byte and its tag in the first four bytes of an `Error`, where the
// spare values of `Field` are. The rest then moves as whole words, which links no `memcpy`.
#[repr(C)]
pub struct Error {
    pub(super) expected: Expected,
    place: Place,
    pub(super) excerpt: Excerpt,
    kind: ErrorKind,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, place: Place, word: &[u8], expected: Expected) -> Self {
        Self { expected, excerpt: Excerpt::of(word), kind, place }
    }

    /// What is wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The first byte of the faulty word or letter, or the end of the input.
    pub fn place(&self) -> Place {
        self.place
    }

    /// What the word at that place is for. Only `vm` and `cube` have fields.
    pub fn field(&self) -> Option<Field> {
        // The rules have taken the whole ADD by the time that the memory refuses it.
        if self.kind == ErrorKind::MemoryFull { Some(Field::Amount) } else { self.expected.field }
    }

    /// The start of the faulty word or letter. It is empty at the end of the input.
    pub fn found(&self) -> &[u8] {
        self.excerpt.start()
    }
}

/// As in `2:8: OutOfRange, field Amount, found b"1001"`. It needs none of the messages.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.place(), self.kind())?;
        if let Some(field) = self.field() {
            write!(f, ", field {field:?}")?;
        }
        write!(f, ", found b\"{}\"", self.found().escape_ascii())
    }
}

/// It reads as `Debug` does.
#[cfg(feature = "defmt")]
impl defmt::Format for Error {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Place { line, column } = self.place();
        defmt::write!(f, "{=u64}:{=u64}: {}", line, column, self.kind());
        if let Some(field) = self.field() {
            defmt::write!(f, ", field {}", field);
        }
        defmt::write!(f, ", found {=[u8]:a}", self.found());
    }
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ErrorKind {
    /// A word is not an optional sign followed by digits.
    NotANumber,
    /// A word has more than 32 bytes.
    TooLong,
    /// A number is outside the limits of its [`Field`].
    OutOfRange,
    /// The input ends before the final `0` or the last case.
    CutShort,
    /// `vm`: an opcode is not ADD, PRINT or HALT.
    UnknownOpcode,
    /// `vm`: an instruction leaves no room for HALT within the message's count.
    NoHalt,
    /// `vm`: the memory has no room for an ADD. The place is that of its amount.
    MemoryFull,
    /// `plang`: a letter has no `p` before it.
    LetterWithoutP,
    /// `plang`: a `p` has nothing after it on its line.
    PWithoutLetter,
    /// `cube`: the mode is not `N` or `C`.
    UnknownMode,
    /// [`Format::tell`](crate::Format::tell) or [`Auto`](crate::Auto) finds no format.
    UnknownFormat,
    /// Something other than whitespace follows the final `0` or the last case.
    TextAfterEnd,
    /// `vm`: a count stands alone on its line, but the next one does not. If that one starts its
    /// line, the place is that of the word after it.
    CountTooSmall,
    /// `vm`: a count takes in what the lines show to be the next message. The place is that of the
    /// first word that shows it.
    CountTooLarge,
    /// `cube`: a case is neither on one line, nor a number to a line.
    SplitCase,
}

/// What a word of `vm` or `cube` is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u16)] // See `Error`.
pub enum Field {
    /// `vm`: a message's count N, or the final `0`.
    Count,
    /// `vm`: the first word of an instruction.
    Opcode,
    /// `vm`: the A of `ADD A B I`.
    FirstCell,
    /// `vm`: the B of `ADD A B I`.
    LastCell,
    /// `vm`: the I of `ADD A B I`.
    Amount,
    /// `vm`: the P of `PRINT P`.
    PrintedCell,
    /// `vm`: a word after HALT.
    Unused,
    /// `cube`: the side N.
    Side,
    /// `cube`: `N` or `C`.
    Mode,
    /// `cube`: the count of cases.
    Cases,
    /// `cube`: a cell's number, in mode `N`.
    Number,
    /// `cube`: the first coordinate, in mode `C`.
    X,
    /// `cube`: the second coordinate.
    Y,
    /// `cube`: the third coordinate.
    Z,
    /// `vm`: a word after the final `0`.
    AfterFinalZero,
    /// `cube`: a word after the last case.
    AfterLastCase,
}

/// What a format expected of the faulty word, to explain the fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Error`.
pub(crate) struct Expected {
    /// Whether a message came before this one. If so, the real mistake may be in its count.
    pub(crate) follows_message: bool,
    pub(crate) field: Option<Field>,
    /// The earlier number that the field's limits depend on: ADD's first cell, or the cube's side.
    pub(crate) bound: u32,
    /// The count of the message's words, or of the cube's cases, and how many are still to come.
    pub(crate) count: u32,
    pub(crate) left: u32,
}
