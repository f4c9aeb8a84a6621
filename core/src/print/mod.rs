//! The third stage, in which events become text.

mod queue;

pub(crate) use queue::Queue;

use crate::rules::{Rules, Taken};
use crate::stream::Token;

/// What a format prints. `M` is the memory that it needs for that, which only `vm` has.
pub(crate) trait Print<M>: Rules {
    /// Whether the fast path has a copy of the rules to itself. A chip saves flash without one.
    const IS_INLINED: bool = !cfg!(target_os = "none");

    /// Queues the text of an event. A single letter is returned instead, which is quicker.
    fn print(event: Self::Event, memory: &mut M, queue: &mut Queue) -> Taken<u8>;

    /// Gives the rules a token, and prints the event that it completes, if any.
    #[inline(always)]
    fn print_token(
        &mut self,
        token: &Token,
        end: u8,
        memory: &mut M,
        queue: &mut Queue,
    ) -> Taken<u8> {
        match self.on_token(token, end)? {
            Some(event) => Self::print(event, memory, queue),
            None => Ok(None),
        }
    }
}
