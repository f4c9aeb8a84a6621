//! Rules that first detect the format, and then hand over to that format's own.

use core::mem;

use super::detect::{Detector, Format, Told};
use crate::cube::{self, Walk, rules::CubeRules};
use crate::fault::{Expected, Undetected};
use crate::plang::{self, rules::PlangRules};
use crate::stream::{CTRL_Z, Character, Rules, Source, Step, Stop, Stream, Token, is_whitespace};
use crate::vm::{Memory, rules::VmRules};

#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)] // See `Stream`.
pub(crate) struct AutoRules<'m, M: ?Sized> {
    pub(super) detector: Detector,
    pub(super) named: Option<Format>,
    vm: VmRules<&'m mut M>,
    cube: CubeRules,
    /// What the detector has passed, and the format's rules will have missed: the whitespace that
    /// `plang` prints, or else the first word.
    passed: Token,
}

/// Evaluates `$call` with the rules of the detected format, or `$otherwise` if there is none.
/// Unlike `dyn Rules`, this lets the fast path be inlined.
macro_rules! with_rules {
    ($auto:ident, $rules:ident => $call:expr, $otherwise:expr) => {
        match $auto.detector.told {
            Told::Format(Format::Vm) => {
                let $rules = &mut $auto.vm;
                $call
            }
            Told::Format(Format::Plang) => {
                let $rules = &mut PlangRules(plang::rules::Printer);
                $call
            }
            Told::Format(Format::Cube) => {
                let $rules = &mut $auto.cube;
                $call
            }
            Told::Blank | Told::NeedsInput => $otherwise,
        }
    };
}

impl<'m, M: Memory + ?Sized> AutoRules<'m, M> {
    #[inline(always)] // See `Stream::new`.
    pub(crate) const fn new(memory: &'m mut M, walk: Walk) -> Self {
        Self {
            detector: Detector::new(),
            named: None,
            vm: VmRules::new(memory),
            cube: CubeRules::new(walk, cube::sink::Printer),
            passed: Token::new(),
        }
    }

    pub(crate) fn reset(&mut self) {
        self.detector = Detector::new();
        self.named = None;
        self.vm.reset();
        self.cube.reset();
        self.passed.reset();
    }

    /// Shows the detector a character, which is Ctrl-Z at the end of the input. Until it has an
    /// answer, this keeps what it passes. Then the format's rules catch up on that.
    fn detect(&mut self, character: Character, stream: &mut Stream) {
        if self.detector.told != Told::NeedsInput {
            return;
        }
        if is_whitespace(character.byte) && !self.detector.is_at_second_word {
            match stream.token.is_empty() {
                true => self.passed.push(character.byte),
                false => self.passed = stream.token,
            }
        }
        self.detector.on_character(character, stream);
        match self.detector.told {
            Told::Blank => stream.stop(Stop::Done),
            Told::Format(Format::Plang) if self.passed.is_too_long() => {
                self.detector.give_up(Undetected::LateP, stream);
            }
            Told::Format(Format::Plang) => _ = stream.output.push_text(self.passed.bytes()),
            Told::Format(format) if self.detector.is_at_second_word => {
                use crate::stream::WordRules;

                // A space ends the first word again, this time for the format's rules.
                mem::swap(&mut stream.token, &mut self.passed);
                match format {
                    Format::Cube => self.cube.end_word(Character::plain(b' '), stream),
                    _ => self.vm.end_word(Character::plain(b' '), stream),
                }
                if !stream.has_stopped() {
                    stream.token = self.passed;
                }
            }
            Told::Format(_) | Told::NeedsInput => {}
        }
    }
}

impl<M: Memory + ?Sized> Rules for AutoRules<'_, M> {
    #[inline(always)]
    fn on_common_bytes(&mut self, next: impl Source, stream: &mut Stream) -> Option<Step> {
        with_rules!(self, rules => rules.on_common_bytes(next, stream), self.detector.on_common_bytes(next, stream))
    }

    fn on_character(&mut self, character: Character, stream: &mut Stream) {
        self.detect(character, stream);
        if !stream.has_stopped() {
            with_rules!(self, rules => rules.on_character(character, stream), ());
        }
    }

    fn on_end(&mut self, stream: &mut Stream) {
        self.detect(Character::plain(CTRL_Z), stream);
        if !stream.has_stopped() {
            with_rules!(self, rules => rules.on_end(stream), ());
        }
    }

    fn after_unusual_byte(&mut self, stream: &mut Stream) {
        self.detector.after_unusual_byte(stream);
    }

    fn reset_for_job(&mut self, reset: impl FnOnce(&mut Self)) {
        let named = self.named;
        reset(self);
        self.detector.told = named.map_or(Told::NeedsInput, Told::Format);
    }

    fn format_has_ended(&self) -> bool {
        self.vm.format_has_ended() || self.cube.format_has_ended()
    }

    fn expected(&self) -> Expected {
        match self.detector.told {
            Told::Format(Format::Vm) => self.vm.expected(),
            Told::Format(Format::Cube) => self.cube.expected(),
            _ => self.detector.expected(),
        }
    }
}

#[cfg(feature = "simd")]
impl<M: Memory + ?Sized> crate::simd::Bulk for AutoRules<'_, M> {
    fn decode_in_bulk(&mut self, cursor: &mut crate::simd::Cursor<'_>) {
        with_rules!(self, rules => rules.decode_in_bulk(cursor), ());
    }
}
