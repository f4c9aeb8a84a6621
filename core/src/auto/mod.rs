//! A decoder for whichever format comes.

pub(crate) mod detect;

use detect::{Detector, Told};

use crate::any::AnyRules;
use crate::cube::Walk;
use crate::decoder::pipeline::{Pipeline, Step};
use crate::decoder::{Decoder, Progress, Sealed, Status, impl_decoder};
use crate::fault::ErrorKind;
use crate::format::Format;
use crate::print::Print;
use crate::rules::Rules;
use crate::stream::{CTRL_Z, Character, LONGEST_WORD, Place};
use crate::vm::memory::Memory;

/// A decoder that detects the format as it streams.
///
/// Its output and its faults are those of [`Format::tell`] followed by that format's decoder, and
/// blank input prints nothing. It has one more limit: over 32 characters of whitespace before a
/// first `p` are the fault [`UnknownFormat`](crate::ErrorKind::UnknownFormat).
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
pub struct Auto<'m, M: ?Sized> {
    /// Until the format is found, it has the rules of `plang`, and its queue keeps any whitespace
    /// that those would have printed.
    pipeline: Pipeline<AnyRules, &'m mut M>,
    detector: Detector,
}

impl_decoder!(Pipeline<AnyRules, &mut M>, where M: Memory);

impl<'m, M: Memory + ?Sized> Auto<'m, M> {
    /// Makes a decoder at the start of an input. `memory` is for `vm`, and `walk` for `cube`.
    #[inline(always)] // See `Stream::new`.
    pub const fn new(memory: &'m mut M, walk: Walk) -> Self {
        let pipeline = Pipeline::with(AnyRules::new(Format::Plang, walk), memory);
        Self { pipeline, detector: Detector::new() }
    }

    /// The format that it has found. After [`UnknownFormat`](crate::ErrorKind::UnknownFormat)
    /// this stays `NeedsInput`.
    #[doc(alias = "format")]
    pub fn told(&self) -> Told {
        self.detector.told
    }

    /// Starts on a new input whose format is known, so that nothing is detected. In a server, this
    /// holds for the next job.
    #[doc(alias = "set_format")]
    pub fn reset_as(&mut self, format: Format) {
        self.restart(Some(format));
        self.detector.named = Some(format);
    }

    fn restart(&mut self, format: Option<Format>) {
        self.pipeline.reset();
        self.pipeline.rules.format = format.unwrap_or(Format::Plang);
        self.detector.reset(format);
    }

    /// Takes `next` bytes until the pipeline can go on alone. Returns false if there are too few.
    #[inline(always)]
    fn detect(&mut self, mut next: impl FnMut() -> Option<u8>) -> bool {
        while self.detector.is_looking(&self.pipeline.stream) {
            let Some(byte) = next() else { return false };
            self.look_at(byte);
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn look_at(&mut self, byte: u8) {
        let Pipeline { stream, queue, .. } = &mut self.pipeline;
        let end = self.detector.push(stream, byte);
        let is_all_kept = queue.len() <= LONGEST_WORD;
        match (self.detector.told, end) {
            (Told::NeedsInput, _) if stream.has_stopped() => queue.clear(),
            (Told::NeedsInput, Some(space)) if is_all_kept => _ = queue.push(space.byte),
            (Told::NeedsInput, _) => {}
            (Told::Format(Format::Plang), _) if is_all_kept => {}
            (Told::Format(Format::Plang), _) => {
                queue.clear();
                self.detector.told = Told::NeedsInput;
                stream.stop_at_token(ErrorKind::UnknownFormat);
            }
            (Told::Format(format), Some(end)) => self.catch_up(format, end),
            _ => queue.clear(),
        }
    }

    /// Gives the rules of `format` the words that the detector has looked at.
    fn catch_up(&mut self, format: Format, end: Character) {
        let Pipeline { stream, rules, memory, queue } = &mut self.pipeline;
        queue.clear();
        rules.format = format;
        // This changes nothing, but it lets the compiler leave out what rules do with later words.
        rules.reset();
        if let Err(fault) = rules.print_token(&self.detector.first_word, b' ', memory, queue) {
            stream.token = self.detector.first_word;
            stream.stop_at_token(fault);
        } else {
            let step = self.pipeline.take_by_call(end);
            debug_assert!(matches!(step, Step::Queued), "no second word prints a letter");
        }
    }
}

impl<M: Memory + ?Sized> Decoder for Auto<'_, M> {
    #[inline]
    fn decode(&mut self, input: &[u8], output: &mut [u8]) -> Progress {
        let mut unread = input.iter();
        match self.detect(|| unread.next().copied()) {
            true => self.pipeline.decode_rest(input, unread, output),
            false => Progress { read: input.len(), written: 0, status: Status::NeedsInput },
        }
    }

    fn reset(&mut self) {
        self.restart(None);
    }

    fn place(&self) -> Place {
        self.pipeline.place()
    }

    fn format_has_ended(&self) -> bool {
        self.pipeline.format_has_ended()
    }
}

impl<M: Memory + ?Sized> Sealed for Auto<'_, M> {
    #[inline(always)]
    fn next_decoded_byte(&mut self, input: &mut dyn Iterator<Item = u8>) -> Option<u8> {
        self.detect(|| input.next().or(Some(CTRL_Z)));
        self.pipeline.next_decoded_byte(input)
    }

    fn final_status(&self) -> Status {
        self.pipeline.final_status()
    }

    fn reset_for_job(&mut self) {
        self.restart(self.detector.named);
    }
}
