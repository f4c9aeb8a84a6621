//! The part of an input that the core accepts. What reads it need not look for faults.

use std::cell::Cell;
use std::io::{self, Read};
use std::iter;
use std::ops::Range;

use decifra_core::{CTRL_Z, CleanBytes, Decoder, Place, Progress, Status, is_whitespace};

use crate::decoders::skim;
use crate::feed::{Stop, check_rest};
use crate::input::FIRST;

/// A word is kept up to this length. Only one after HALT can be longer.
const KEPT: usize = 32;

/// Lends `job` the text, and returns how decoding it ended. The job fails only if it cannot write.
pub fn read(
    input: &mut dyn Read,
    is_typed: bool,
    decoder: &mut dyn Decoder,
    job: impl FnOnce(&mut Text<'_, '_>) -> io::Result<()>,
) -> Result<(), Stop> {
    let refused_from = &Cell::new(None);
    let block = vec![0; 1 << 16];
    let mut bytes =
        Decoded { input, is_typed, decoder, block, waiting: 0..0, ended: None, refused_from };
    let mut text = Text { characters: CleanBytes::new(&mut bytes), refused_from, word: Vec::new() };
    job(&mut text).map_err(Stop::Write)?;
    loop {
        match bytes.ended.take() {
            Some(ran) => return ran,
            None => bytes.decode_block(),
        }
    }
}

pub struct Text<'t, 'd> {
    characters: CleanBytes<&'t mut Decoded<'d>>,
    refused_from: &'t Cell<Option<Place>>,
    word: Vec<u8>,
}

impl Text<'_, '_> {
    /// The normalised bytes, with their places.
    pub fn characters(&mut self) -> impl Iterator<Item = (Place, u8)> {
        iter::from_fn(|| self.characters.next().filter(|&(place, _)| self.is_accepted(place)))
    }

    /// The next word. It ends at whitespace, or at any of `punctuation`.
    pub fn word(&mut self, punctuation: &[u8]) -> Option<&[u8]> {
        let is_separator = |byte| is_whitespace(byte) || punctuation.contains(&byte);
        let (start, first) = self.characters.find(|&(_, byte)| !is_separator(byte))?;
        self.word.clear();
        self.word.push(first);
        for (_, byte) in self.characters.by_ref().take_while(|&(_, byte)| !is_separator(byte)) {
            if self.word.len() < KEPT {
                self.word.push(byte);
            }
        }
        // The core judges a word when it ends, and places a fault at its start.
        self.is_accepted(start).then_some(&self.word)
    }

    pub fn number<N: TryFrom<i64>>(&mut self, punctuation: &[u8]) -> Option<N> {
        let number: i64 = str::from_utf8(self.word(punctuation)?).ok()?.parse().ok()?;
        number.try_into().ok()
    }

    fn is_accepted(&self, place: Place) -> bool {
        self.refused_from.get().is_none_or(|refused| place < refused)
    }
}

/// The bytes of the input, each given out only after the decoder has read it.
struct Decoded<'d> {
    input: &'d mut dyn Read,
    is_typed: bool,
    decoder: &'d mut dyn Decoder,
    block: Vec<u8>,
    waiting: Range<usize>,
    ended: Option<Result<(), Stop>>,
    refused_from: &'d Cell<Option<Place>>,
}

impl Decoded<'_> {
    fn decode_block(&mut self) {
        let has_ended = self.is_typed && self.decoder.format_has_ended();
        let block = match if has_ended { Ok(0) } else { self.input.read(&mut self.block) } {
            Ok(0) => &[CTRL_Z],
            Ok(count) => &self.block[..count],
            Err(error) => {
                // The word that is being read may have been cut, so nothing more is accepted.
                self.refused_from.set(Some(FIRST));
                self.ended = Some(Err(Stop::Read(error)));
                return;
            }
        };
        let Progress { read, status, .. } = skim(self.decoder, block);
        self.waiting = 0..read;
        match status {
            Status::NeedsInput | Status::NeedsRoom => {}
            Status::Done(end) if self.is_typed => {
                self.ended = Some(check_rest(end, &block[read..]))
            }
            Status::Done(end) => {
                self.ended = Some(check_rest(end, block[read..].chain(&mut self.input)))
            }
            Status::Failed(error) => {
                self.refused_from.set(Some(error.place()));
                self.ended = Some(Err(Stop::Fault(error)));
            }
        }
    }
}

impl Iterator for Decoded<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        while self.waiting.is_empty() && self.ended.is_none() {
            self.decode_block();
        }
        self.waiting.next().map(|at| self.block[at])
    }
}
