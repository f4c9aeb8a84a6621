//! Detects the format from the first words.

use crate::cube::rules::Mode;
use crate::decoder::Status;
use crate::fault::{Error, ErrorKind, Expected, Undetected};
use crate::plang::rules::is_p;
use crate::stream::{
    CTRL_Z, Character, LONGEST_WORD, Rules, Source, Step, Stream, Token, is_whitespace,
};

/// One of the formats. It is displayed as its name, and parsed from it: `vm`, `plang` or `cube`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
            if let Status::Failed(error) = stream.status(detector.expected()) {
                return Err(error);
            } else if detector.told != Told::NeedsInput {
                break;
            }
        }
        Ok(detector.told)
    }
}

/// The rules that find the format. They print nothing, and stop the stream only for a fault.
///
/// They only look at the character that gives the answer. That character, and the word in front of
/// it, are left for the format's own rules.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Detector {
    pub(crate) told: Told,
    /// Whether the first word has been passed. It was then a number other than 0.
    pub(super) is_at_second_word: bool,
    undetected: Option<Undetected>,
    bytes_seen: u16,
}

impl Detector {
    pub(crate) const fn new() -> Self {
        Self { told: Told::NeedsInput, is_at_second_word: false, undetected: None, bytes_seen: 0 }
    }

    /// What `word` shows, and the `next` character, which is Ctrl-Z at the end of the input.
    /// Returns `None` if no format starts like that.
    fn look(&self, word: &Token, next: u8) -> Option<Told> {
        let is_last = next == CTRL_Z;
        let is_whole = is_last || (is_whitespace(next) && !word.is_empty());
        let is_too_long = !is_whole && word.bytes().len() == LONGEST_WORD;
        let format = match self.is_at_second_word {
            false if word.is_empty() && is_last => return Some(Told::Blank),
            false if word.is_empty() && is_p(next) => Format::Plang,
            false if is_too_long => return None,
            false if is_whole && (word.parse().ok()? == 0 || is_last) => Format::Vm,
            true if is_whole && Mode::of(word).is_ok() => Format::Cube,
            true if is_whole || is_too_long => Format::Vm,
            _ => return Some(Told::NeedsInput),
        };
        Some(Told::Format(format))
    }

    pub(crate) fn give_up(&mut self, why: Undetected, stream: &mut Stream) {
        self.told = Told::NeedsInput;
        self.undetected = Some(why);
        stream.stop_at_token(ErrorKind::UnknownFormat);
    }
}

impl Rules for Detector {
    fn on_common_bytes(&mut self, mut next: impl Source, _: &mut Stream) -> Option<Step> {
        next().map(Step::Normalise)
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) {
        match self.look(&stream.token, character.byte) {
            None => self.give_up(Undetected::OtherWord, stream),
            Some(Told::NeedsInput) if is_whitespace(character.byte) => {
                if !stream.token.is_empty() {
                    self.is_at_second_word = true;
                    stream.token.lines.pass_word();
                }
                stream.token.end_word_with(character);
            }
            Some(Told::NeedsInput) => stream.token.push_to_word(character.byte),
            Some(told) => self.told = told,
        }
    }

    fn on_end(&mut self, stream: &mut Stream) {
        self.on_character(Character::plain(CTRL_Z), stream);
    }

    /// Counts a byte that gave no answer, and gives up at the last that may be looked at.
    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        if self.told != Told::NeedsInput || stream.has_stopped() {
            return;
        }
        self.bytes_seen += 1;
        if usize::from(self.bytes_seen) == Format::LOOKAHEAD {
            stream.token.restart_at(stream.token.end());
            self.give_up(Undetected::NoAnswer, stream);
        }
    }

    fn expected(&self) -> Expected {
        Expected { undetected: self.undetected, ..Expected::default() }
    }
}
