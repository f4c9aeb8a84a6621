//! Parses an input as a decoder does, but gives its parts in place of its answer.

use heapless::Deque;

use crate::auto::detect::Format;
use crate::cube::{Mode, Numbering, Walk, rules::CubeRules, sink::CubeSink};
use crate::decoder::Progress;
use crate::plang::rules::{PlangRules, PlangSink};
use crate::stream::{CTRL_Z, LONGEST_WORD, Place, Queue, Rules, Stream, Token};
use crate::vm::{Instruction, MemoryFull, machine::VmSink, rules::VmRules};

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
pub struct Events {
    stream: Stream,
    rules: AnyRules,
}

#[derive(Debug)]
enum AnyRules {
    Vm(VmRules<Collector>),
    Plang(PlangRules<Collector>),
    Cube(CubeRules<Collector>),
}

impl Events {
    /// Starts at the beginning of an input. `walk` is for `cube`.
    pub fn new(format: Format, walk: Walk) -> Self {
        let sink = Collector { events: Deque::new(), start: Place::START, has_begun: false };
        let rules = match format {
            Format::Vm => AnyRules::Vm(VmRules::new(sink)),
            Format::Plang => AnyRules::Plang(PlangRules(sink)),
            Format::Cube => AnyRules::Cube(CubeRules::new(walk, sink)),
        };
        Self { stream: Stream::new(), rules }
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
        take: impl FnMut(Place, Event) -> Result<(), E>,
    ) -> Result<Progress, E> {
        let stream = &mut self.stream;
        match &mut self.rules {
            AnyRules::Vm(rules) => read(stream, rules, |rules| &mut rules.sink, input, take),
            AnyRules::Plang(rules) => read(stream, rules, |rules| &mut rules.0, input, take),
            AnyRules::Cube(rules) => read(stream, rules, |rules| &mut rules.sink, input, take),
        }
    }

    /// As [`Decoder::format_has_ended`](crate::Decoder::format_has_ended).
    pub fn format_has_ended(&self) -> bool {
        match &self.rules {
            AnyRules::Vm(rules) => rules.format_has_ended(),
            AnyRules::Plang(rules) => rules.format_has_ended(),
            AnyRules::Cube(rules) => rules.format_has_ended(),
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Events {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Events at {}", self.stream.token.end());
    }
}

fn read<R: Rules, E>(
    stream: &mut Stream,
    rules: &mut R,
    sink_of: impl Fn(&mut R) -> &mut Collector,
    input: &[u8],
    mut take: impl FnMut(Place, Event) -> Result<(), E>,
) -> Result<Progress, E> {
    let mut read = 0;
    while let Some(&byte) = input.get(read).filter(|_| !stream.has_stopped()) {
        read += usize::from(byte != CTRL_Z);
        sink_of(rules).before_byte(&stream.token);
        stream.push(rules, byte);
        while let Some((place, event)) = sink_of(rules).events.pop_front() {
            take(place, event)?;
        }
    }
    Ok(Progress { read, written: 0, status: stream.status(rules.expected()) })
}

/// The sink of all three formats. It keeps the events of one byte, which are at most three.
#[derive(Debug)]
struct Collector {
    events: Deque<(Place, Event), 4>,
    /// Where the next event starts. It follows the input until that event's first word has begun.
    start: Place,
    has_begun: bool,
}

impl Collector {
    fn before_byte(&mut self, token: &Token) {
        if !self.has_begun {
            self.start = token.start;
            self.has_begun = !token.is_empty();
        }
    }

    fn add(&mut self, event: Event) {
        _ = self.events.push_back((self.start, event));
        self.has_begun = false;
    }
}

impl VmSink for Collector {
    fn begin_message(&mut self, count: u32, _: &mut Queue) {
        self.add(Event::Message { count });
    }

    fn execute(&mut self, instruction: Instruction, _: &mut Queue) -> Result<(), MemoryFull> {
        self.add(Event::Instruction(instruction));
        Ok(())
    }

    fn unused(&mut self, token: &Token) {
        let word = token.bytes();
        let bytes = core::array::from_fn(|at| word.get(at).copied().unwrap_or(0));
        let number = token.number().ok().and_then(|number| number.try_into().ok());
        self.add(Event::Unused(Word { bytes, length: word.len() as u8, number }));
    }
}

impl PlangSink for Collector {
    fn character(&mut self, token: &Token, byte: u8) -> Option<u8> {
        let p = token.bytes().first().copied();
        self.start = token.start;
        self.add(if byte == b'\n' { Event::LineEnd } else { Event::Pair { p, byte } });
        None
    }
}

impl CubeSink for Collector {
    fn header(&mut self, cube: Numbering, mode: Mode, cases: u32, _: &mut Queue) {
        self.add(Event::Header { cube, mode, cases });
    }

    fn case(&mut self, mode: Mode, number: u64, cell: [u32; 3], _: &mut Queue) {
        self.add(Event::Case { mode, number, cell });
    }
}
