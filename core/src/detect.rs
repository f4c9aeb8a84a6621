//! Detects the format from the first words.

use core::fmt;

use crate::cube::rules::Mode;
use crate::error::{Error, ErrorKind, Expected};
use crate::plang::rules::is_p;
use crate::status::Status;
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
#[doc(alias = "Detected")]
pub enum Told {
    /// The input starts like this format. Give its decoder the input from the first byte on.
    Format(Format),
    /// The input is only whitespace.
    #[doc(alias = "Empty")]
    Blank,
    /// Ask again with a longer prefix.
    NeedsInput,
}

impl Format {
    /// The most bytes that [`tell`](Self::tell) looks at.
    pub const LOOKAHEAD: usize = 4096;

    /// Detects the format from the start of an input. `ended` says that `prefix` is all of it.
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
    /// To decode as the bytes come, without keeping them, use [`Auto`](crate::Auto).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::UnknownFormat`] for any other start, or if [`LOOKAHEAD`](Self::LOOKAHEAD)
    /// bytes give no answer.
    #[doc(alias = "detect", alias = "sniff")]
    pub fn tell(prefix: &[u8], ended: bool) -> Result<Told, Error> {
        let (mut stream, mut detector) = (Stream::new(), Detector::new());
        for (count, &byte) in (1..).zip(prefix.iter().chain(ended.then_some(&CTRL_Z))) {
            stream.push(&mut detector, byte);
            match detector.told(&stream.token) {
                Told::NeedsInput => limit_lookahead(count, &mut stream),
                told => return Ok(told),
            }
            if let Status::Failed(error) = stream.status(Expected::default()) {
                return Err(error);
            }
        }
        Ok(Told::NeedsInput)
    }
}

/// Fails the stream if `count` bytes, which gave no answer, are all that may be looked at.
pub fn limit_lookahead(count: u16, stream: &mut Stream) {
    if usize::from(count) == Format::LOOKAHEAD && !stream.has_stopped() {
        stream.token.discard();
        stream.fail(ErrorKind::UnknownFormat);
    }
}

/// The rules that find the format. They print nothing, and stop the stream only for a fault.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Detector {
    told: Told,
    pub after_number: bool,
}

impl Detector {
    pub const fn new() -> Self {
        Self { told: Told::NeedsInput, after_number: false }
    }

    /// The answer so far. A first word that starts with `p` is one even before it has ended.
    pub fn told(&self, token: &Token) -> Told {
        match token.bytes() {
            &[first] if is_p(first) && !self.after_number => Told::Format(Format::Plang),
            _ => self.told,
        }
    }
}

impl WordRules for Detector {
    fn token_kind(&self) -> TokenKind {
        TokenKind::Word
    }

    fn on_token(&mut self, token: &Token, _: &mut Output) -> Outcome {
        match (self.after_number, token.small_number()) {
            (true, _) if Mode::of(token).is_ok() => self.told = Told::Format(Format::Cube),
            (true, _) | (false, Ok(0)) => self.told = Told::Format(Format::Vm),
            (false, Ok(_)) => self.after_number = true,
            (false, Err(_)) => return Err(ErrorKind::UnknownFormat),
        }
        Ok(None)
    }

    fn on_end_of_words(&mut self) -> Outcome {
        if self.told == Told::NeedsInput {
            self.told = if self.after_number { Told::Format(Format::Vm) } else { Told::Blank };
        }
        Ok(None)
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
