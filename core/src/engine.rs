//! The loop that all formats share: hand out waiting output, cut a token, apply the format's rules.

use crate::error::Expected;
use crate::line::{LINE, Line};
#[cfg(feature = "simd")]
use crate::simd::Run;
use crate::token::{Cut, Token, Tokens};
use crate::{End, Error, ErrorKind, Place, Progress, Status};

/// All that is particular to a format.
pub(crate) trait Rules {
    /// How to cut the next token.
    fn cut(&self) -> Cut;

    /// Writes what `token` decodes to, and says if it was the last. After a fault, `token` is the
    /// one to blame, and the rules still expect what they did before.
    fn take(
        &mut self,
        token: &mut Token<'_>,
        line: &mut Line<'_>,
    ) -> Result<Option<End>, ErrorKind>;

    /// What the next token should be, to explain a fault.
    fn expected(&self) -> Expected {
        Expected::default()
    }

    /// Does what `take` would for as many tokens as it can in bulk, which may be none.
    #[cfg(feature = "simd")]
    fn take_many(&mut self, _: &mut Run<'_>) {}
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Engine {
    tokens: Tokens,
    /// The output of the last token, of which `sent..length` is still waiting for room.
    line: [u8; LINE],
    sent: u8,
    length: u8,
    /// What to report once nothing is waiting.
    status: Status,
}

impl Engine {
    pub const fn new() -> Self {
        Self {
            tokens: Tokens::new(),
            line: [0; LINE],
            sent: 0,
            length: 0,
            status: Status::NeedsInput,
        }
    }

    pub fn place(&self) -> Place {
        self.tokens.text.place
    }

    /// The rules are `dyn` so that firmware holds one copy of this loop, not three.
    pub fn decode(&mut self, rules: &mut dyn Rules, input: &[u8], output: &mut [u8]) -> Progress {
        let (mut unread, mut written) = (input, 0);
        loop {
            written += self.send(output.get_mut(written..).unwrap_or_default());
            if self.is_waiting() || !matches!(self.status, Status::NeedsInput) {
                break;
            }
            #[cfg(feature = "simd")]
            if self.tokens.is_between_tokens() && self.tokens.text.settle(&mut unread) {
                let read = input.len() - unread.len();
                let mut run = Run { input, read, output, written, place: self.place() };
                if run.is_worthwhile() {
                    rules.take_many(&mut run);
                }
                (unread, written) = (&input[run.read..], run.written);
                self.tokens.text.place = run.place;
            }
            let Some(mut token) = self.tokens.next(&mut unread, rules.cut()) else { break };
            let mut line = Line::new(&mut self.line);
            match rules.take(&mut token, &mut line) {
                Ok(None) => {}
                Ok(Some(end)) => self.status = Status::Done(end),
                Err(kind) => {
                    self.status = Status::Failed(Error::new(kind, token, rules.expected()))
                }
            }
            (self.sent, self.length) = (0, line.length as u8);
        }
        let status = if self.is_waiting() { Status::NeedsRoom } else { self.status };
        Progress { read: input.len() - unread.len(), written, status }
    }

    fn is_waiting(&self) -> bool {
        self.sent < self.length
    }

    fn send(&mut self, room: &mut [u8]) -> usize {
        let waiting = self.line.get(self.sent.into()..self.length.into()).unwrap_or_default();
        let count = room.len().min(waiting.len());
        room.iter_mut().zip(waiting).for_each(|(to, from)| *to = *from);
        self.sent += count as u8;
        count
    }
}
