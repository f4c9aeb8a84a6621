//! Rules that first detect the format, and then hand over to that format's own.

use heapless::Vec;

use crate::cube::{Walk, rules::CubeRules};
use crate::detect::{Detector, Format, Told};
use crate::error::{ErrorKind, Expected, Fault, Undetected};
use crate::plang::rules::PlangRules;
use crate::status::End;
use crate::stream::{CTRL_Z, Character, Rules, Step, Stop, Stream, Token};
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
    /// The first word was a number. `fault` has its place and text, in case it is out of range.
    SecondWord {
        number: i32,
        fault: Fault,
    },
    Blank,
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
            Stage::FirstWord { .. } | Stage::SecondWord { .. } | Stage::Blank => $otherwise,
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
        match self.stage {
            Stage::FirstWord { .. } | Stage::SecondWord { .. } => Told::NeedsInput,
            Stage::Blank => Told::Blank,
            Stage::Vm => Told::Format(Format::Vm),
            Stage::Plang => Told::Format(Format::Plang),
            Stage::Cube(_) => Told::Format(Format::Cube),
        }
    }

    pub(crate) fn start_decoding(&mut self, format: Format) {
        self.stage = match format {
            Format::Vm => Stage::Vm,
            Format::Plang => Stage::Plang,
            Format::Cube => Stage::Cube(CubeRules::new(self.walk)),
        };
    }

    /// A digit within a word decides nothing, so during detection it is only kept and counted.
    fn on_digit(&mut self, byte: u8, stream: &mut Stream) -> Option<Step> {
        stream.token.push_digit(byte).then(|| {
            self.detector.count_byte(stream);
            Step::Check
        })
    }

    /// Gives the detector a character, which is Ctrl-Z at the end of the input. If that decides the
    /// format, the token is put back, so that the format's rules can take the same character.
    fn detect(&mut self, character: Character, stream: &mut Stream) {
        let word = stream.token.clone();
        if character.byte == CTRL_Z {
            self.detector.on_end(stream);
        } else {
            self.detector.on_character(character, stream);
        }
        let told = self.detector.told(&stream.token);
        match self.stage {
            Stage::SecondWord { number, fault } => self.in_second_word(told, number, fault, stream),
            _ => self.in_first_word(told, &word, character.byte, stream),
        }
        if let Told::Format(_) = self.told() {
            stream.token = word;
        }
    }

    /// Acts on what the detector made of `byte`, which came after `word`.
    fn in_first_word(&mut self, told: Told, word: &Token, byte: u8, stream: &mut Stream) {
        let Stage::FirstWord { whitespace } = &mut self.stage else { return };
        match told {
            Told::NeedsInput if self.detector.is_at_second_word() => {
                let number = word.small_number().unwrap_or_default();
                self.stage = Stage::SecondWord { number, fault: word.fault(ErrorKind::OutOfRange) };
            }
            Told::NeedsInput => _ = whitespace.push(byte),
            Told::Blank => {
                self.stage = Stage::Blank;
                stream.stop(Stop::Done(End::Complete));
            }
            Told::Format(Format::Plang) if whitespace.is_full() => {
                self.detector.give_up(Undetected::LateP, stream);
            }
            Told::Format(Format::Plang) => {
                stream.output.push_text(whitespace);
                self.stage = Stage::Plang;
            }
            Told::Format(format) => self.start_decoding(format),
        }
    }

    /// Once the format is known, its rules get the first word, which was `number`.
    fn in_second_word(&mut self, told: Told, number: i32, fault: Fault, stream: &mut Stream) {
        let Told::Format(format) = told else { return };
        self.start_decoding(format);
        let taken = match &mut self.stage {
            Stage::Cube(cube) => cube.on_number(number.into(), &mut stream.output),
            _ => self.vm.on_number(number, &mut stream.output),
        };
        if taken.is_err() {
            stream.stop(Stop::Failed(fault));
        }
    }
}

impl<M: Memory + ?Sized> Rules for AutoRules<'_, M> {
    fn on_common_byte(&mut self, byte: u8, stream: &mut Stream) -> Option<Step> {
        with_rules!(self, rules => rules.on_common_byte(byte, stream), self.on_digit(byte, stream))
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

    /// Detection counts every byte. Those that take the fast path are counted there.
    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        if self.told() == Told::NeedsInput {
            self.detector.count_byte(stream);
        }
    }

    fn expected(&self) -> Expected {
        match &self.stage {
            Stage::FirstWord { .. } | Stage::SecondWord { .. } | Stage::Blank => {
                self.detector.expected()
            }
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
