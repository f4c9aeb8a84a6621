//! Detects the format from the first words.

use core::fmt;

use crate::cube::rules::Mode;
use crate::error::{Error, ErrorKind, Expected};
use crate::plang::rules::is_p;
use crate::status::{End, Status};
use crate::stream::{CTRL_Z, Outcome, Output, Stream, Token, TokenKind, WordRules};

/// One of the formats. It is displayed as its name: `vm`, `plang` or `cube`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Format {
    /// See [`vm`](crate::vm).
    Vm,
    /// See [`plang`](crate::plang).
    Plang,
    /// See [`cube`](crate::cube).
    Cube,
}

/// The answer of [`Format::tell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Told {
    /// The input starts like this format. Give its decoder the input from the first byte on.
    Format(Format),
    /// The input is only white space.
    Blank,
    /// Ask again with a longer prefix.
    NeedsInput,
}

impl Format {
    /// The most bytes that [`tell`](Self::tell) looks at.
    pub const LOOKAHEAD: usize = 4096;

    /// Tells the format from the start of an input. `ended` says that `prefix` is all of it.
    ///
    /// A `p` or `P` is `plang` and the number 0 is `vm`. Any other number is `cube` if a mode
    /// follows, and else `vm`.
    ///
    /// ```
    /// use decifra_core::{Format, Told};
    ///
    /// assert_eq!(Format::tell(b"3\n", false), Ok(Told::NeedsInput));
    /// assert_eq!(Format::tell(b"3\nN\n", false), Ok(Told::Format(Format::Cube)));
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::UnknownFormat`] for any other start, or if [`LOOKAHEAD`](Self::LOOKAHEAD)
    /// bytes give no answer.
    pub fn tell(prefix: &[u8], ended: bool) -> Result<Told, Error> {
        let (mut stream, mut detector) = (Stream::new(), Detector::new());
        for &byte in prefix.iter().chain(ended.then_some(&CTRL_Z)) {
            detector.push(&mut stream, byte);
            match (detector.told, stream.status(detector.expected())) {
                (Told::NeedsInput, Status::Failed(error)) => return Err(error),
                (Told::NeedsInput, _) => {}
                (told, _) => return Ok(told),
            }
        }
        Ok(Told::NeedsInput)
    }
}

/// The rules that find the format.
struct Detector {
    told: Told,
    after_number: bool,
    bytes_seen: usize,
}

impl Detector {
    const fn new() -> Self {
        Self { told: Told::NeedsInput, after_number: false, bytes_seen: 0 }
    }

    fn push(&mut self, stream: &mut Stream, byte: u8) {
        stream.push(self, byte);
        self.bytes_seen += 1;
        // A `p` is an answer before its word ends.
        if !self.after_number && matches!(stream.token.bytes(), &[byte] if is_p(byte)) {
            self.told = Told::Format(Format::Plang);
        }
        if self.bytes_seen == Format::LOOKAHEAD && !stream.has_stopped() {
            stream.token.discard();
            stream.fail(ErrorKind::UnknownFormat);
        }
    }
}

impl WordRules for Detector {
    fn token_kind(&self) -> TokenKind {
        TokenKind::Word
    }

    fn on_token(&mut self, token: &Token, _: &mut Output) -> Outcome {
        self.told = Told::Format(match (self.after_number, token.number()) {
            (true, _) if Mode::of(token).is_ok() => Format::Cube,
            (true, _) | (false, Ok(0)) => Format::Vm,
            (false, Ok(_)) => {
                self.after_number = true;
                return Ok(None);
            }
            (false, Err(_)) => return Err(ErrorKind::UnknownFormat),
        });
        Ok(Some(End::Complete))
    }

    fn on_no_token(&mut self) -> Outcome {
        self.told = if self.after_number { Told::Format(Format::Vm) } else { Told::Blank };
        Ok(Some(End::Complete))
    }

    fn expected(&self) -> Expected {
        Expected::default()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vm => "vm",
            Self::Plang => "plang",
            Self::Cube => "cube",
        })
    }
}
