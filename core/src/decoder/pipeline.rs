//! The one decoder behind all formats. It joins the three stages, and has the two loops around them.

use core::slice::Iter;

use super::Sealed;
use super::status::{Progress, Status, count_read};
use crate::print::{Print, Queue};
use crate::simd::{Bulk, Shortcut};
use crate::stream::{CTRL_Z, Character, Scanned, Stream};

/// A decoder that follows the rules `R`, with the memory `M` that they need. Use it by the name
/// [`Vm`](crate::vm::Vm), [`Plang`](crate::plang::Plang) or [`Cube`](crate::cube::Cube).
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Stream`.
pub struct Pipeline<R, M = ()> {
    pub(crate) stream: Stream,
    pub(crate) rules: R,
    pub(crate) memory: M,
    pub(crate) queue: Queue,
}

/// What one step did.
pub(crate) enum Step {
    /// It took a token that prints this one byte.
    Printed(u8),
    /// It took some input, and queued what that prints, if anything.
    Queued,
    /// It found no more input, or the stream has stopped.
    Rested,
}

#[expect(private_bounds, reason = "only this crate has rules")]
impl<R: Print<M> + Bulk<M>, M> Pipeline<R, M> {
    #[inline(always)] // See `Stream::new`.
    pub(crate) const fn with(rules: R, memory: M) -> Self {
        Self { stream: Stream::new(), rules, memory, queue: Queue::new() }
    }

    /// A decoder's unit of work: it takes `next` bytes, up to the end of one token.
    #[inline(always)]
    fn step(&mut self, next: impl FnMut() -> Option<u8>) -> Step {
        debug_assert!(self.queue.is_empty(), "the queue has room for only one step");
        match self.stream.scan(self.rules.token_kind(), next) {
            Some(Scanned::End(end)) if R::IS_INLINED => self.take(Character::plain(end)),
            Some(scanned) => match self.stream.end_of(self.rules.token_kind(), scanned) {
                Some(end) => self.take_by_call(end),
                None => Step::Queued,
            },
            None => Step::Rested,
        }
    }

    /// Turns the token that has come to its `end` into an event, and that into text.
    #[inline(always)]
    fn take(&mut self, end: Character) -> Step {
        let Self { stream, rules, memory, queue } = self;
        let kind = rules.token_kind();
        match rules.print_token(&stream.token, end.byte, memory, queue) {
            Ok(printed) => {
                stream.pass(kind, end);
                printed.map_or(Step::Queued, Step::Printed)
            }
            Err(fault) => {
                stream.refuse(kind, end, fault);
                Step::Queued
            }
        }
    }

    /// The one copy of `take` that everything but the fast path shares.
    #[inline(never)]
    pub(crate) fn take_by_call(&mut self, end: Character) -> Step {
        self.take(end)
    }

    /// Decodes the `unread` end of `input`.
    #[inline]
    pub(crate) fn decode_rest<'a>(
        &mut self,
        input: &'a [u8],
        mut unread: Iter<'a, u8>,
        output: &mut [u8],
    ) -> Progress
    where
        Self: Sealed,
    {
        let mut written = 0;
        let mut shortcut = Shortcut::new(input);
        loop {
            if !self.queue.is_empty() {
                written = self.queue.pop_into(output, written);
                if !self.queue.is_empty() {
                    break;
                }
            }
            let stages = (&mut self.stream, &mut self.rules, &mut self.memory);
            shortcut.take(stages, &mut unread, output, &mut written);
            match self.step(|| unread.next().copied()) {
                Step::Printed(byte) if written < output.len() => {
                    output[written] = byte;
                    written += 1;
                }
                Step::Printed(byte) => _ = self.queue.push(byte),
                Step::Queued => {}
                Step::Rested if self.stream.has_stopped() => break,
                Step::Rested => {
                    return Progress { read: input.len(), written, status: Status::NeedsInput };
                }
            }
        }
        Progress { read: count_read(input, unread.len()), written, status: self.final_status() }
    }

    /// Takes bytes from `input` until there is one to give, or the stream has stopped.
    #[inline(always)]
    pub(crate) fn next_byte(&mut self, input: &mut dyn Iterator<Item = u8>) -> Option<u8> {
        if !self.queue.is_empty() {
            return self.queue.pop();
        }
        loop {
            match self.step(|| input.next().or(Some(CTRL_Z))) {
                Step::Printed(byte) => return Some(byte),
                Step::Queued if self.queue.is_empty() => {}
                Step::Queued => return self.queue.pop(),
                Step::Rested => return None,
            }
        }
    }
}
