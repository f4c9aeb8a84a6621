//! Rules that first detect the format, and then hand over to that format's own.

use heapless::Vec;

use crate::cube::{Walk, rules::CubeRules};
use crate::detect::{Detector, Format, Told};
use crate::error::{Expected, Undetected};
use crate::plang::rules::PlangRules;
use crate::stream::{CTRL_Z, Character, Rules, Step, Stop, Stream, Token, is_whitespace};
use crate::vm::memory::Memory;
use crate::vm::rules::VmRules;

/// The most whitespace before the first word that is kept, in case `plang` has to print it.
pub(crate) const LEADING_WHITESPACE: usize = 32;

#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct AutoRules<'m, M: ?Sized> {
    stage: Stage,
    detector: Detector,
    vm: VmRules<&'m mut M>,
    walk: Walk,
}

/// The first two stages are those of detection. They keep what the format's rules will have missed.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Stage {
    /// No word has ended yet. There is room for the one character that is too many.
    FirstWord {
        whitespace: Vec<u8, { LEADING_WHITESPACE + 1 }, u8>,
    },
    /// The first word was a number other than 0.
    SecondWord {
        first: Token,
    },
    Vm,
    Plang,
    Cube(CubeRules),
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
            Stage::FirstWord { .. } | Stage::SecondWord { .. } => $otherwise,
        }
    };
}

impl<'m, M: Memory + ?Sized> AutoRules<'m, M> {
    pub(crate) const fn new(memory: &'m mut M, walk: Walk) -> Self {
        Self {
            stage: Stage::FirstWord { whitespace: Vec::new() },
            detector: Detector::new(),
            vm: VmRules::new(memory),
            walk,
        }
    }

    pub(crate) fn reset(&mut self) {
        self.stage = Stage::FirstWord { whitespace: Vec::new() };
        self.detector = Detector::new();
        self.vm.reset();
    }

    pub(crate) fn told(&self) -> Told {
        self.detector.told
    }

    pub(crate) fn start_decoding(&mut self, format: Format) {
        self.detector.told = Told::Format(format);
        self.stage = match format {
            Format::Vm => Stage::Vm,
            Format::Plang => Stage::Plang,
            Format::Cube => Stage::Cube(CubeRules::new(self.walk)),
        };
    }

    /// Shows the detector a character, which is Ctrl-Z at the end of the input. Until it has an
    /// answer, this keeps what it passes. Then the format's rules catch up on that.
    fn detect(&mut self, character: Character, stream: &mut Stream) {
        let word = &stream.token;
        if let Stage::FirstWord { whitespace } = &mut self.stage
            && is_whitespace(character.byte)
        {
            if word.is_empty() {
                _ = whitespace.push(character.byte);
            } else if word.small_number().is_ok_and(|number| number != 0) {
                self.stage = Stage::SecondWord { first: word.clone() };
            }
        }
        self.detector.on_character(character, stream);
        match (self.detector.told, &self.stage) {
            (Told::NeedsInput, _) => {}
            (Told::Blank, _) => stream.stop(Stop::Done),
            (Told::Format(Format::Plang), Stage::FirstWord { whitespace })
                if whitespace.is_full() =>
            {
                self.detector.give_up(Undetected::LateP, stream);
            }
            (Told::Format(Format::Plang), Stage::FirstWord { whitespace }) => {
                stream.output.push_text(whitespace);
                self.stage = Stage::Plang;
            }
            (Told::Format(format), Stage::SecondWord { first }) => {
                use crate::stream::WordRules;

                let first = first.clone();
                self.start_decoding(format);
                let taken = match &mut self.stage {
                    Stage::Cube(cube) => cube.on_token(&first, &mut stream.output),
                    _ => self.vm.on_token(&first, &mut stream.output),
                };
                if let Err(kind) = taken {
                    stream.token = first;
                    stream.stop_at_token(kind);
                }
            }
            (Told::Format(format), _) => self.start_decoding(format),
        }
    }
}

impl<M: Memory + ?Sized> Rules for AutoRules<'_, M> {
    fn on_common_byte(&mut self, byte: u8, stream: &mut Stream) -> Option<Step> {
        with_rules!(self, rules => rules.on_common_byte(byte, stream), None)
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) -> Step {
        if self.told() == Told::NeedsInput {
            self.detect(character, stream);
        }
        if stream.has_stopped() {
            return Step::Check;
        }
        with_rules!(self, rules => rules.on_character(character, stream), Step::Check)
    }

    fn on_end(&mut self, stream: &mut Stream) {
        if self.told() == Told::NeedsInput {
            self.detect(Character::plain(CTRL_Z), stream);
        }
        if !stream.has_stopped() {
            with_rules!(self, rules => rules.on_end(stream), ());
        }
    }

    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        self.detector.after_unusual_byte(stream);
    }

    fn format_has_ended(&self) -> bool {
        match &self.stage {
            Stage::FirstWord { .. } | Stage::SecondWord { .. } | Stage::Plang => false,
            Stage::Vm => self.vm.format_has_ended(),
            Stage::Cube(cube) => cube.format_has_ended(),
        }
    }

    fn expected(&self) -> Expected {
        match &self.stage {
            Stage::FirstWord { .. } | Stage::SecondWord { .. } => self.detector.expected(),
            Stage::Vm => self.vm.expected(),
            Stage::Plang => PlangRules.expected(),
            Stage::Cube(cube) => cube.expected(),
        }
    }
}

#[cfg(feature = "simd")]
impl<M: Memory + ?Sized> crate::simd::Bulk for AutoRules<'_, M> {
    fn decode_in_bulk(&mut self, cursor: &mut crate::simd::Cursor<'_>) {
        with_rules!(self, rules => rules.decode_in_bulk(cursor), ());
    }
}
