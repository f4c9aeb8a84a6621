//! Detects the format from the first words.

use core::fmt;

use crate::cube::rules::Mode;
use crate::error::{Error, ErrorKind, Expected};
use crate::plang::rules::is_p;
use crate::status::Status;
use crate::stream::{
    CTRL_Z, Character, Outcome, Output, Rules, Step, Stream, Token, TokenKind, WordRules,
};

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
        for &byte in prefix.iter().chain(ended.then_some(&CTRL_Z)) {
            stream.push(&mut detector, byte);
            if detector.told() != Told::NeedsInput {
                break;
            } else if let Status::Failed(error) = stream.status(Expected::default()) {
                return Err(error);
            }
        }
        Ok(detector.told())
    }
}

/// The rules that find the format. They print nothing, and stop the stream only for a fault.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Detector {
    words: FirstWords,
    bytes_seen: u16,
}

impl Detector {
    pub const fn new() -> Self {
        Self { words: FirstWords { told: Told::NeedsInput, after_number: false }, bytes_seen: 0 }
    }

    pub fn told(&self) -> Told {
        self.words.told
    }

    pub fn is_after_number(&self) -> bool {
        self.words.after_number
    }
}

impl Rules for Detector {
    /// No byte is common, so that every byte is counted.
    fn on_common_byte(&mut self, _: u8, _: &mut Stream) -> Option<Step> {
        None
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) -> Step {
        // A `p` is an answer before its word ends.
        if is_p(character.byte) && stream.token.is_empty() && !self.is_after_number() {
            self.words.told = Told::Format(Format::Plang);
        }
        self.words.on_character(character, stream)
    }

    fn on_end(&mut self, stream: &mut Stream) {
        self.words.on_end(stream);
    }

    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        self.bytes_seen += 1;
        if usize::from(self.bytes_seen) == Format::LOOKAHEAD && !stream.has_stopped() {
            stream.token.discard();
            stream.fail(ErrorKind::UnknownFormat);
        }
    }
}

/// The part of detection that looks at whole words.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct FirstWords {
    told: Told,
    after_number: bool,
}

impl WordRules for FirstWords {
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

    fn on_no_token(&mut self) -> Outcome {
        if self.told == Told::NeedsInput {
            self.told = if self.after_number { Told::Format(Format::Vm) } else { Told::Blank };
        }
        Ok(None)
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
