//! Parses an input as a decoder does, but gives its parts in place of its answer.

use crate::any::{AnyEvent, AnyRules};
use crate::cube::{Mode, Numbering, Walk, rules::CubeEvent};
use crate::decoder::{Progress, Status, count_read};
use crate::format::Format;
use crate::plang::rules::Pair;
use crate::print::Queue;
use crate::rules::Rules;
use crate::stream::{LONGEST_WORD, Place, Stream, Token};
use crate::vm::{Instruction, rules::VmEvent};

/// A part of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// `vm`: the `count` of words that starts a message.
    Message { count: u32 },
    /// `vm`: an instruction, up to and with HALT.
    Instruction(Instruction),
    /// `vm`: a word after HALT.
    Unused(Word),
    /// `plang`: a `byte` that is still to be decoded, and the `p` or `P` in front of it, if any.
    Pair { p: Option<u8>, byte: u8 },
    /// `plang`: the end of a line, even of a last one that has no line end.
    LineEnd,
    /// `cube`: all that comes before the cases, and the count of those.
    Header { cube: Numbering, mode: Mode, cases: u32 },
    /// `cube`: a case and its answer, which are a cell's `number` and its x, y and z.
    Case { mode: Mode, number: u64, cell: [u32; 3] },
}

/// A word of any kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Word {
    bytes: [u8; LONGEST_WORD],
    length: u8,
    number: Option<i32>,
}

impl Word {
    /// Its first 32 bytes.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }

    /// Its value, if it is a number that fits.
    pub fn number(&self) -> Option<i32> {
        self.number
    }
}

/// Reads the [`Event`]s of an input, with the checks and the faults of its decoder.
///
/// ```
/// use decifra_core::{Event, Events, Format, Status, cube::Walk, vm::Instruction};
///
/// let mut seen = Vec::new();
/// let progress = Events::new(Format::Vm, Walk::Zigzag).read(b"3\n42 7 0\n0\x1a", |place, event| {
///     seen.push((place.column, event));
///     Ok::<_, ()>(())
/// });
/// assert!(matches!(progress.unwrap().status, Status::Done(_)));
/// assert_eq!(seen[1], (1, Event::Instruction(Instruction::Print { cell: 7 })));
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Events {
    stream: Stream,
    rules: AnyRules,
    /// Where the next event starts, once its first word has been read.
    start: Option<Place>,
}

impl Events {
    /// Starts at the beginning of an input. `walk` is for `cube`.
    pub fn new(format: Format, walk: Walk) -> Self {
        Self { stream: Stream::new(), rules: AnyRules::new(format, walk), start: None }
    }

    /// Gives `take` each event that `input` completes, with the place of its first byte. A Ctrl-Z
    /// ends the input. The progress is that of [`decode`](crate::Decoder::decode), with no output.
    ///
    /// # Errors
    ///
    /// The first from `take`. The rest of `input` is then not read.
    pub fn read<E>(
        &mut self,
        input: &[u8],
        mut take: impl FnMut(Place, Event) -> Result<(), E>,
    ) -> Result<Progress, E> {
        let Self { stream, rules, start } = self;
        let mut unread = input.iter();
        while let Some(scanned) = stream.scan(rules.token_kind(), || unread.next().copied()) {
            if start.is_none() && !stream.token.is_empty() {
                *start = Some(stream.token.start);
            }
            let kind = rules.token_kind();
            let Some(end) = stream.end_of(kind, scanned) else { continue };
            match rules.on_token(&stream.token, end.byte) {
                Ok(Some(event)) => {
                    let place = start.take().unwrap_or(stream.token.start);
                    let event = Event::of(event, &stream.token);
                    stream.pass(kind, end);
                    take(place, event)?;
                }
                Ok(None) => stream.pass(kind, end),
                Err(fault) => stream.refuse(kind, end, fault),
            }
        }
        let status = Status::of(stream, &Queue::new(), rules.expected());
        Ok(Progress { read: count_read(input, unread.len()), written: 0, status })
    }

    /// As [`Decoder::format_has_ended`](crate::Decoder::format_has_ended).
    pub fn format_has_ended(&self) -> bool {
        self.rules.format_has_ended()
    }
}

impl Event {
    /// The `token` is the last of the event.
    #[inline]
    fn of(event: AnyEvent, token: &Token) -> Self {
        match event {
            AnyEvent::Vm(VmEvent::Message { count }) => Self::Message { count },
            AnyEvent::Vm(VmEvent::Instruction(instruction)) => Self::Instruction(instruction),
            AnyEvent::Vm(VmEvent::Unused) => {
                let word = token.bytes();
                let bytes = core::array::from_fn(|at| word.get(at).copied().unwrap_or(0));
                let number = token.number().ok().and_then(|number| number.try_into().ok());
                Self::Unused(Word { bytes, length: word.len() as u8, number })
            }
            AnyEvent::Plang(Pair { byte: b'\n', .. }) => Self::LineEnd,
            AnyEvent::Plang(Pair { p, byte }) => Self::Pair { p, byte },
            AnyEvent::Cube(CubeEvent::Header { cube, mode, cases }) => {
                Self::Header { cube, mode, cases }
            }
            AnyEvent::Cube(CubeEvent::Case { mode, number, cell }) => {
                Self::Case { mode, number, cell }
            }
        }
    }
}
