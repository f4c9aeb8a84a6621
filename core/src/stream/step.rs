//! A decoder's unit of work: here is the next byte.

use core::ops::ControlFlow::{self, Break, Continue};

use super::normalise::{CTRL_Z, Character, Normalised, Normaliser};
use super::queue::Queue;
use super::token::Token;
use crate::decoder::Status;
use crate::fault::{Error, ErrorKind, Expected};

/// What a format does with its input. Everything else is the same for all formats.
pub(crate) trait Rules {
    /// The fast path, for the format's commonest bytes, which need no normalising. It takes `next`
    /// bytes until the caller must act, or else returns `None` when there are no more.
    fn on_common_bytes(&mut self, next: impl Source, stream: &mut Stream) -> Option<Step>;

    /// Takes any character of normalised text.
    fn on_character(&mut self, character: Character, stream: &mut Stream);

    /// Takes the end of the input, and stops the stream.
    fn on_end(&mut self, stream: &mut Stream);

    /// Runs after each byte that missed the fast path. `Auto` counts its lookahead with it.
    fn after_unusual_byte(&mut self, _: &mut Stream) {}

    /// Calls `reset`, and keeps what must last into a server's next job.
    fn reset_for_job(&mut self, reset: impl FnOnce(&mut Self)) {
        reset(self);
    }

    /// As [`Decoder::format_has_ended`](crate::Decoder::format_has_ended).
    fn format_has_ended(&self) -> bool {
        false
    }

    /// What the next token should be. A faulty token is not taken, so this still describes it.
    fn expected(&self) -> Expected;
}

/// Gives the next byte of input, if it has one.
pub(crate) trait Source: FnMut() -> Option<u8> {}
impl<F: FnMut() -> Option<u8>> Source for F {}

/// What the caller must do after a run of common bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    /// Normalise this byte, which is not a common one, and give it to `on_character`.
    Normalise(u8),
    /// Write this byte. On the host, a trip through the queue would take many more instructions.
    Write(u8),
    /// Empty the output queue, and then see whether the stream has stopped.
    Check,
}

/// Why a stream takes no more input.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Stop {
    Done,
    /// The token is the faulty word or letter, and stays as it is from then on.
    Failed(ErrorKind),
}

/// The state that every format has.
///
/// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub(crate) struct Stream {
    pub(crate) normaliser: Normaliser,
    stop: Option<Stop>,
    pub(crate) token: Token,
    pub(crate) output: Queue,
}

impl Stream {
    /// If this is inlined, a decoder is built in its place. Otherwise it is copied there,
    /// which links `memcpy`.
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self {
            normaliser: Normaliser::new(),
            token: Token::new(),
            output: Queue::new(),
            stop: None,
        }
    }

    /// Does what assigning `new()` would, but without a copy on the stack.
    #[inline(never)]
    pub(crate) fn reset(&mut self) {
        self.normaliser = Normaliser::new();
        self.output.clear();
        self.token.reset();
        self.stop = None;
    }

    /// Takes the next byte of input. No output may be waiting.
    pub(crate) fn push(&mut self, rules: &mut impl Rules, byte: u8) {
        let mut byte = Some(byte);
        _ = self.push_run(rules, || byte.take());
    }

    /// Takes `next` bytes until there may be output, and returns a byte of it that was not queued.
    /// It is `Break` if there are no more, or the stream has stopped. Only the common bytes are
    /// inlined in the caller's loop.
    #[inline(always)]
    pub(crate) fn push_run(
        &mut self,
        rules: &mut impl Rules,
        mut next: impl Source,
    ) -> ControlFlow<(), Option<u8>> {
        let step = match self.normaliser.is_idle() {
            true => rules.on_common_bytes(next, self),
            false if self.has_stopped() => None,
            false => next().map(Step::Normalise),
        };
        match step {
            None => return Break(()),
            Some(Step::Write(byte)) => return Continue(Some(byte)),
            Some(Step::Normalise(byte)) => self.push_unusual(rules, byte),
            Some(Step::Check) => {}
        }
        Continue(None)
    }

    #[cold]
    #[inline(never)]
    fn push_unusual(&mut self, rules: &mut impl Rules, byte: u8) {
        loop {
            let Normalised { character, is_taken } = self.normalise(byte);
            match character {
                Some(Character { byte: CTRL_Z, .. }) => rules.on_end(self),
                Some(character) => rules.on_character(character, self),
                None => {}
            }
            if is_taken || self.has_stopped() {
                break;
            }
        }
        rules.after_unusual_byte(self);
    }

    #[inline(never)]
    fn normalise(&mut self, byte: u8) -> Normalised {
        self.normaliser.push(byte, || self.token.is_empty() && self.token.start.column == 1)
    }

    /// The one way to stop. Output that is waiting is still handed over first.
    pub(crate) fn stop(&mut self, stop: Stop) {
        self.stop = Some(stop);
        self.normaliser.close();
    }

    pub(crate) fn stop_at_token(&mut self, kind: ErrorKind) {
        self.stop(Stop::Failed(kind));
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.stop.is_some()
    }

    /// The status to report. Only here is a whole [`Error`] built.
    #[inline(never)]
    pub(crate) fn status(&self, expected: Expected) -> Status {
        match self.stop {
            _ if !self.output.is_empty() => Status::NeedsRoom,
            None => Status::NeedsInput,
            Some(Stop::Done) => Status::Done(self.token.start),
            Some(Stop::Failed(kind)) => {
                Status::Failed(Error::new(kind, self.token.start, self.token.bytes(), expected))
            }
        }
    }
}
