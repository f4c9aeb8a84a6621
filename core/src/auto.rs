//! A decoder for whichever format comes.

use crate::cube::{Walk, rules::CubeRules};
use crate::decoder::Decoder;
use crate::detect::{Detector, Format, Told, limit_lookahead};
use crate::engine::decoder_methods;
use crate::error::{ErrorKind, Expected, Fault};
use crate::plang::rules::PlangRules;
use crate::simd::{Bulk, Cursor};
use crate::status::End;
use crate::stream::{Character, Rules, Step, Stream};
use crate::vm::memory::Memory;
use crate::vm::rules::VmRules;

/// The most whitespace before the first word that is kept, in case `plang` has to print it.
pub const LEADING_WHITESPACE: usize = 32;

/// A decoder that detects the format as it streams.
///
/// Its output and its faults are those of [`Format::tell`] followed by that format's decoder, and
/// blank input prints nothing. It has one more limit: over 32 characters of whitespace before a
/// first `p` are the fault [`ErrorKind::UnknownFormat`].
///
/// ```
/// use decifra_core::{Auto, Decoder, Format, Told, cube::Walk, vm::Trie};
///
/// let mut memory = Trie::<100>::new();
/// let mut decoder = Auto::new(&mut memory, Walk::Zigzag);
/// let text: Result<Vec<u8>, _> = (&mut decoder).bytes(*b"3 N 1 7").collect();
/// assert_eq!(text.unwrap(), b"3x3x3\n7 corresponde a (3,2,1)\n");
/// assert_eq!(decoder.told(), Told::Format(Format::Cube));
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[doc(alias = "detect")]
#[repr(C)]
pub struct Auto<'m, M: ?Sized> {
    stream: Stream,
    rules: AutoRules<'m, M>,
}

impl<'m, M: Memory + ?Sized> Auto<'m, M> {
    /// Makes a decoder at the start of an input. `memory` is for `vm`, and `walk` for `cube`.
    pub const fn new(memory: &'m mut M, walk: Walk) -> Self {
        let (detector, vm) = (Detector::new(), VmRules::new(memory));
        let rules = AutoRules { stage: START, detector, bytes_seen: 0, vm, walk };
        Self { stream: Stream::new(), rules }
    }

    /// The format that it has found. After [`ErrorKind::UnknownFormat`] this stays `NeedsInput`.
    #[doc(alias = "format")]
    pub fn told(&self) -> Told {
        match self.rules.stage {
            Stage::Whitespace { .. } | Stage::AfterNumber { .. } => Told::NeedsInput,
            Stage::Blank => Told::Blank,
            Stage::Vm => Told::Format(Format::Vm),
            Stage::Plang => Told::Format(Format::Plang),
            Stage::Cube(_) => Told::Format(Format::Cube),
        }
    }

    /// Starts on a new input whose format is known, so that nothing is detected.
    #[doc(alias = "set_format")]
    pub fn reset_as(&mut self, format: Format) {
        self.reset();
        self.rules.stage = Stage::decoding(format, self.rules.walk);
    }
}

impl<M: Memory + ?Sized> Decoder for Auto<'_, M> {
    decoder_methods!();

    fn reset(&mut self) {
        self.stream.reset();
        self.rules.stage = START;
        self.rules.detector = Detector::new();
        self.rules.bytes_seen = 0;
        self.rules.vm.reset();
    }
}

#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct AutoRules<'m, M: ?Sized> {
    stage: Stage,
    detector: Detector,
    bytes_seen: u16,
    vm: VmRules<&'m mut M>,
    walk: Walk,
}

/// The first two stages are those of detection. They keep the input so far, to replay it to the
/// format's rules once the format is known.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Stage {
    /// No word has ended yet. `length` goes on counting when `text` is full.
    Whitespace {
        text: [u8; LEADING_WHITESPACE],
        length: u16,
    },
    /// The first word was a number. `fault` has its place and text, in case it is out of range.
    AfterNumber {
        number: i32,
        fault: Fault,
    },
    Blank,
    Vm,
    Plang,
    Cube(CubeRules),
}

const START: Stage = Stage::Whitespace { text: [0; _], length: 0 };

impl Stage {
    fn decoding(format: Format, walk: Walk) -> Self {
        match format {
            Format::Vm => Self::Vm,
            Format::Plang => Self::Plang,
            Format::Cube => Self::Cube(CubeRules::new(walk)),
        }
    }
}

/// Evaluates `$call` with the rules of the detected format, or `$otherwise` if there is none.
/// Unlike `dyn Rules`, this lets the fast path be inlined.
macro_rules! with_rules {
    ($auto:ident, $rules:ident => $call:expr, $otherwise:expr) => {
        match &mut $auto.stage {
            Stage::Vm => {
                let $rules = &mut $auto.vm;
                $call
            }
            Stage::Plang => {
                let $rules = &mut PlangRules;
                $call
            }
            Stage::Cube($rules) => $call,
            _ => $otherwise,
        }
    };
}

impl<M: Memory + ?Sized> AutoRules<'_, M> {
    fn is_detecting(&self) -> bool {
        matches!(self.stage, Stage::Whitespace { .. } | Stage::AfterNumber { .. })
    }

    /// Gives the detector a character, or `None` at the end of the input. If that decides the
    /// format, the token is put back, so that the format's rules can take the same character.
    fn detect(&mut self, character: Option<Character>, stream: &mut Stream) {
        let token = stream.token.clone();
        match character {
            Some(character) => _ = self.detector.on_character(character, stream),
            None => self.detector.on_end(stream),
        }
        match (self.detector.told(&stream.token), &mut self.stage, character) {
            (Told::Format(format), ..) => {
                stream.token = token;
                self.replay(format, stream);
            }
            (Told::Blank, stage, _) => {
                *stage = Stage::Blank;
                stream.conclude(Ok(Some(End::Complete)));
            }
            (_, stage @ Stage::Whitespace { .. }, _) if self.detector.after_number => {
                let number = token.small_number().unwrap_or_default();
                *stage = Stage::AfterNumber { number, fault: token.fault(ErrorKind::OutOfRange) };
            }
            (_, Stage::Whitespace { text, length }, Some(Character { byte, .. })) => {
                if let Some(slot) = text.get_mut(usize::from(*length)) {
                    *slot = byte;
                }
                *length += 1;
            }
            _ => {}
        }
    }

    /// Switches to the rules of `format`, and gives them the input that detection consumed.
    fn replay(&mut self, format: Format, stream: &mut Stream) {
        let output = &mut stream.output;
        match (core::mem::replace(&mut self.stage, Stage::decoding(format, self.walk)), format) {
            (Stage::Whitespace { text, length }, Format::Plang) => {
                match text.get(..length.into()) {
                    Some(text) => _ = output.push_text(text),
                    None => {
                        self.stage = START;
                        let fault = Fault::new(ErrorKind::UnknownFormat, stream.token.start, b"p");
                        stream.fail_with(fault);
                    }
                }
            }
            (Stage::AfterNumber { number, fault }, _) => {
                let outcome = match &mut self.stage {
                    Stage::Cube(cube) => cube.on_number(number.into(), output),
                    _ => self.vm.on_number(number, output),
                };
                if outcome.is_err() {
                    stream.fail_with(fault);
                }
            }
            _ => {}
        }
    }
}

impl<M: Memory + ?Sized> Rules for AutoRules<'_, M> {
    #[inline(always)]
    fn on_common_byte(&mut self, byte: u8, stream: &mut Stream) -> Option<Step> {
        with_rules!(self, rules => rules.on_common_byte(byte, stream), None)
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) -> Step {
        if self.is_detecting() {
            self.detect(Some(character), stream);
        }
        if stream.has_stopped() {
            return Step::Check;
        }
        with_rules!(self, rules => rules.on_character(character, stream), Step::Check)
    }

    fn on_end(&mut self, stream: &mut Stream) {
        if self.is_detecting() {
            self.detect(None, stream);
        }
        if !stream.has_stopped() {
            with_rules!(self, rules => rules.on_end(stream), ());
        }
    }

    /// During detection no byte takes the fast path, so this counts them all.
    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        if self.is_detecting() {
            self.bytes_seen += 1;
            limit_lookahead(self.bytes_seen, stream);
        }
    }

    fn expected(&self) -> Expected {
        match &self.stage {
            Stage::Vm => self.vm.expected(),
            Stage::Cube(cube) => cube.expected(),
            _ => Expected::default(),
        }
    }
}

impl<M: Memory + ?Sized> Bulk for AutoRules<'_, M> {
    fn decode_in_bulk(&mut self, cursor: &mut Cursor<'_>) {
        with_rules!(self, rules => rules.decode_in_bulk(cursor), ());
    }
}
