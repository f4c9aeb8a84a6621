//! Finds where each token ends.

use super::normalise::{CTRL_Z, Character, Normalised, Normaliser, is_whitespace};
use super::token::Token;
use crate::fault::ErrorKind;

/// The kinds of token, which differ in where they end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// It ends at whitespace, or when it becomes too long.
    Word,
    /// It also ends at the punctuation of `(1,2,3)`.
    Coordinate,
    /// It is the `p` of `plang`, or empty. The character after that ends it.
    P,
}

impl TokenKind {
    pub(crate) fn is_separator(self, byte: u8) -> bool {
        is_whitespace(byte) || (self == Self::Coordinate && matches!(byte, b',' | b'(' | b')'))
    }
}

pub(crate) fn is_p(byte: u8) -> bool {
    matches!(byte, b'p' | b'P')
}

/// The byte at which the fast path has stopped.
pub(crate) enum Scanned {
    /// It ends the token.
    End(u8),
    /// It is for [`Stream::scan_byte`].
    Unusual(u8),
}

/// What a stream does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub(crate) enum State {
    /// It takes common bytes as they are.
    Plain,
    /// It gives the next byte to [`Stream::scan_byte`]. That byte may complete a CRLF, a BOM or a
    /// no-break space, or belong to a word that is too long.
    InSequence,
    /// It reads no more, because the input has ended.
    Ended,
    /// It reads no more, and the token stays the faulty word or letter.
    Failed(ErrorKind),
}

/// The input so far. The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub(crate) struct Stream {
    pub(crate) state: State,
    /// A byte to normalise again, because one that was held back came out in its place.
    pub(crate) waiting: Option<u8>,
    normaliser: Normaliser,
    /// True while the rest of a word that was too long is skipped. The rules have had that word
    /// already. They accept one only where its text does not matter, as after the HALT of `vm`.
    is_in_long_word: bool,
    pub(crate) token: Token,
}

impl Stream {
    /// If this is inlined, a decoder is built in its place. Otherwise it is copied there,
    /// which links `memcpy`.
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self {
            state: State::Plain,
            waiting: None,
            normaliser: Normaliser::new(),
            is_in_long_word: false,
            token: Token::new(),
        }
    }

    /// Does what assigning `new()` would, but without a copy on the stack.
    #[inline(never)]
    pub(crate) fn reset(&mut self) {
        self.state = State::Plain;
        self.waiting = None;
        self.normaliser = Normaliser::new();
        self.is_in_long_word = false;
        self.token.reset();
    }

    /// The fast path: it takes the commonest of the `next` bytes, which need no normalising. Returns
    /// `None` if there are no more, or the stream has stopped.
    #[inline(always)]
    pub(crate) fn scan(
        &mut self,
        kind: TokenKind,
        next: impl FnMut() -> Option<u8>,
    ) -> Option<Scanned> {
        match self.state {
            State::Plain => {}
            State::InSequence => return self.waiting.or_else(next).map(Scanned::Unusual),
            State::Ended | State::Failed(_) => return None,
        }
        match kind {
            TokenKind::P => scan_pair(&mut self.token, next),
            _ => scan_word(&mut self.token, next),
        }
    }

    /// The character that ends the token, if the byte at which [`scan`](Self::scan) stopped gives one.
    #[inline(always)]
    pub(crate) fn end_of(&mut self, kind: TokenKind, scanned: Scanned) -> Option<Character> {
        match scanned {
            Scanned::End(byte) => Some(Character::plain(byte)),
            Scanned::Unusual(byte) => self.scan_byte(kind, byte),
        }
    }

    /// Takes any byte, and returns the character that ends the token, if that has come.
    /// One for each kind would save `plang` alone 220 bytes, but cost `vm` a baud rate on `Sparse`.
    #[cold]
    #[inline(never)]
    pub(crate) fn scan_byte(&mut self, kind: TokenKind, byte: u8) -> Option<Character> {
        let token = &mut self.token;
        let starts_line = || token.is_empty() && token.start.column == 1;
        let Normalised { character, is_taken } = self.normaliser.push(byte, starts_line);
        let is_plain = is_taken && self.normaliser.is_idle() && !self.is_in_long_word;
        self.state = if is_plain { State::Plain } else { State::InSequence };
        self.waiting = (!is_taken).then_some(byte);
        let character = character?;
        match (kind, character.byte) {
            (_, CTRL_Z) => {
                self.state = State::Ended;
                return Some(Character { byte: CTRL_Z, width: 0 });
            }
            (TokenKind::P, p) if token.is_empty() && is_p(p) => token.push(p),
            (TokenKind::P, _) => return Some(character),
            (_, byte) if kind.is_separator(byte) => {
                self.is_in_long_word = false;
                return Some(character);
            }
            _ if self.is_in_long_word => token.start.column += 1,
            (_, byte) => token.push_to_word(byte),
        }
        // A word that is too long ends at once, so that endless junk is refused.
        if token.is_too_long() {
            self.is_in_long_word = true;
            self.state = State::InSequence;
            return Some(Character::NO_WIDTH);
        }
        None
    }

    /// Moves past the token and the character that ended it.
    #[inline(always)]
    pub(crate) fn pass(&mut self, kind: TokenKind, end: Character) {
        match kind {
            TokenKind::P => self.token.end_with(end),
            _ => self.token.end_word_with(end),
        }
    }

    pub(crate) fn has_stopped(&self) -> bool {
        matches!(self.state, State::Ended | State::Failed(_))
    }

    /// Stops at the token. In `plang` that may be empty, and the character at its `end` is to blame.
    #[inline(always)]
    pub(crate) fn refuse(&mut self, kind: TokenKind, end: Character, fault: ErrorKind) {
        if kind == TokenKind::P && self.token.is_empty() {
            self.token.push(end.byte);
        }
        self.stop_at_token(fault);
    }

    #[inline(always)]
    pub(crate) fn stop_at_token(&mut self, fault: ErrorKind) {
        self.state = State::Failed(fault);
    }

    /// Returns true if the `next` byte can be no part of a sequence that has begun.
    #[cfg(feature = "simd")]
    pub(crate) fn is_plain_before(&mut self, next: u8) -> bool {
        if self.state == State::InSequence && self.normaliser.closes_cr(next) {
            self.state = State::Plain;
        }
        self.state == State::Plain
    }
}

#[inline(always)]
fn scan_word(token: &mut Token, mut next: impl FnMut() -> Option<u8>) -> Option<Scanned> {
    loop {
        match token.push_digits(&mut next)? {
            end @ (b' ' | b'\n') => return Some(Scanned::End(end)),
            // Half of all amounts are negative, so their sign is a common byte too.
            b'-' if token.is_empty() => token.push_other(b'-'),
            byte => return Some(Scanned::Unusual(byte)),
        }
    }
}

#[inline(always)]
fn scan_pair(token: &mut Token, mut next: impl FnMut() -> Option<u8>) -> Option<Scanned> {
    let mut byte = next()?;
    if token.is_empty() {
        if byte != b'p' {
            return Some(if byte == b' ' { Scanned::End(byte) } else { Scanned::Unusual(byte) });
        }
        token.push(byte);
        byte = next()?;
    }
    Some(if matches!(byte, b' '..=b'~') { Scanned::End(byte) } else { Scanned::Unusual(byte) })
}
