//! Detects the format from the first words.

use crate::cube::rules::Mode;
use crate::decoder::Status;
use crate::fault::{Error, ErrorKind, Expected};
use crate::format::Format;
use crate::print::Queue;
use crate::stream::{CTRL_Z, Character, Stream, Token, TokenKind, is_p};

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
        let mut bytes = prefix.iter().chain(ended.then_some(&CTRL_Z));
        while let Some(&byte) = bytes.next().filter(|_| detector.is_looking(&stream)) {
            detector.push(&mut stream, byte);
        }
        match Status::of(&stream, &Queue::new(), Expected::default()) {
            Status::Failed(error) => Err(error),
            _ => Ok(detector.told),
        }
    }
}

/// Looks at the first words of a stream. It leaves the one that gives the answer in the stream.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Stream`.
pub(crate) struct Detector {
    pub(crate) told: Told,
    /// The format that has been named for a server's next job.
    pub(crate) named: Option<Format>,
    bytes_seen: u16,
    /// The first word, once the stream has passed it. It is then a number other than 0.
    pub(crate) first_word: Token,
}

impl Detector {
    #[inline(always)] // See `Stream::new`.
    pub(crate) const fn new() -> Self {
        Self { told: Told::NeedsInput, named: None, bytes_seen: 0, first_word: Token::new() }
    }

    /// If the `format` is known, there is nothing to look for.
    pub(crate) fn reset(&mut self, format: Option<Format>) {
        self.told = format.map_or(Told::NeedsInput, Told::Format);
        self.named = None;
        self.bytes_seen = 0;
        self.first_word.reset();
    }

    #[inline(always)]
    pub(crate) fn is_looking(&self, stream: &Stream) -> bool {
        self.told == Told::NeedsInput && !stream.has_stopped()
    }

    /// Gives `stream` a byte, and looks at its word. Returns the character that ended that, if any.
    pub(crate) fn push(&mut self, stream: &mut Stream, byte: u8) -> Option<Character> {
        let mut end = stream.scan_byte(TokenKind::Word, byte);
        while let (None, Some(byte)) = (end, stream.waiting) {
            end = stream.scan_byte(TokenKind::Word, byte);
        }
        let Some(told) = self.look(&stream.token, end) else {
            stream.stop_at_token(ErrorKind::UnknownFormat);
            return None;
        };
        self.told = told;
        if told == Told::NeedsInput {
            if let Some(end) = end {
                if self.first_word.is_empty() && !stream.token.is_empty() {
                    self.first_word = stream.token;
                }
                stream.pass(TokenKind::Word, end);
            }
            self.bytes_seen += 1;
            if usize::from(self.bytes_seen) == Format::LOOKAHEAD {
                stream.pass(TokenKind::Word, Character::NO_WIDTH);
                stream.stop_at_token(ErrorKind::UnknownFormat);
            }
        }
        end
    }

    /// What `word` shows, which is whole if it has an `end`. Returns `None` if no format starts so.
    fn look(&self, word: &Token, end: Option<Character>) -> Option<Told> {
        let is_first = self.first_word.is_empty();
        let is_last = end.is_some_and(|end| end.byte == CTRL_Z);
        match word.bytes() {
            &[p] if is_first && is_p(p) => return Some(Told::Format(Format::Plang)),
            [] if is_first && is_last => return Some(Told::Blank),
            [] if !is_last => return Some(Told::NeedsInput),
            _ if end.is_none() => return Some(Told::NeedsInput),
            _ => {}
        }
        if is_first {
            let Ok(number) = word.parse() else { return None };
            if number != 0 && !is_last {
                return Some(Told::NeedsInput);
            }
        }
        let format = if Mode::of(word).is_ok() { Format::Cube } else { Format::Vm };
        Some(Told::Format(format))
    }
}
