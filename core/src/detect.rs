//! Detects the format from the first words.

use crate::cube::rules::Mode;
use crate::error::{Error, ErrorKind, Expected, Undetected};
use crate::plang::rules::is_p;
use crate::status::Status;
use crate::stream::{CTRL_Z, Flow, Queue, Stream, Token, TokenKind, WordRules};

/// One of the formats. It is displayed as its name, and parsed from it: `vm`, `plang` or `cube`.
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
        let mut stream = Stream::new();
        let mut detector = Detector::new();
        for &byte in prefix.iter().chain(ended.then_some(&CTRL_Z)) {
            stream.push(&mut detector, byte);
            match detector.told(&stream.token) {
                Told::NeedsInput => detector.count_byte(&mut stream),
                told => return Ok(told),
            }
            if let Status::Failed(error) = stream.status(detector.expected()) {
                return Err(error);
            }
        }
        Ok(Told::NeedsInput)
    }
}

/// How far detection has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Detection {
    FirstWord,
    /// The first word was a number other than 0.
    SecondWord,
    Found(Format),
    Blank,
    Failed(Undetected),
}

/// The rules that find the format. They print nothing, and stop the stream only for a fault.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Detector {
    state: Detection,
    bytes_seen: u16,
}

impl Detector {
    pub(crate) const fn new() -> Self {
        Self { state: Detection::FirstWord, bytes_seen: 0 }
    }

    /// The answer so far. A first word that starts with `p` is one even before it has ended.
    pub(crate) fn told(&self, token: &Token) -> Told {
        match self.state {
            Detection::FirstWord if matches!(token.bytes(), &[first] if is_p(first)) => {
                Told::Format(Format::Plang)
            }
            Detection::FirstWord | Detection::SecondWord | Detection::Failed(_) => Told::NeedsInput,
            Detection::Found(format) => Told::Format(format),
            Detection::Blank => Told::Blank,
        }
    }

    pub(crate) fn is_at_second_word(&self) -> bool {
        self.state == Detection::SecondWord
    }

    /// Counts a byte of input that gave no answer, and gives up at the last that may be looked at.
    pub(crate) fn count_byte(&mut self, stream: &mut Stream) {
        self.bytes_seen += 1;
        if usize::from(self.bytes_seen) == Format::LOOKAHEAD && !stream.has_stopped() {
            stream.token.restart_at(stream.token.end());
            self.give_up(Undetected::NoAnswer, stream);
        }
    }

    pub(crate) fn give_up(&mut self, why: Undetected, stream: &mut Stream) {
        self.state = Detection::Failed(why);
        stream.stop_at_token(ErrorKind::UnknownFormat);
    }
}

impl WordRules for Detector {
    fn token_kind(&self) -> TokenKind {
        TokenKind::Word
    }

    fn on_token(&mut self, token: &Token, _: &mut Queue) -> Result<Flow, ErrorKind> {
        self.state = match self.state {
            Detection::FirstWord => match token.small_number() {
                Ok(0) => Detection::Found(Format::Vm),
                Ok(_) => Detection::SecondWord,
                Err(_) => {
                    self.state = Detection::Failed(Undetected::OtherWord);
                    return Err(ErrorKind::UnknownFormat);
                }
            },
            Detection::SecondWord if Mode::of(token).is_ok() => Detection::Found(Format::Cube),
            Detection::SecondWord => Detection::Found(Format::Vm),
            Detection::Found(_) | Detection::Blank | Detection::Failed(_) => self.state,
        };
        Ok(Flow::Continue)
    }

    fn on_end_of_words(&mut self) -> Result<Flow, ErrorKind> {
        self.state = match self.state {
            Detection::FirstWord => Detection::Blank,
            Detection::SecondWord => Detection::Found(Format::Vm),
            Detection::Found(_) | Detection::Blank | Detection::Failed(_) => self.state,
        };
        Ok(Flow::Continue)
    }

    fn expected(&self) -> Expected {
        let undetected = if let Detection::Failed(why) = self.state { Some(why) } else { None };
        Expected { undetected, ..Expected::default() }
    }
}
