//! Naive decoders that share nothing with the core. They hold the whole input and take their time,
//! so that they can be checked against the statements by eye.

mod cube;
mod detect;
mod plang;
mod stand_ins;
mod text;
mod vm;

pub use cube::{Face, walk_cell_by_cell};
use stand_ins::{Ledger, Limited};

/// A line and a column, both from 1.
pub type Place = (u64, u64);

/// A format, with its options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Messages that are programs.
    Vm(Machine),
    /// The P language.
    Plang,
    /// The cube, with the zigzag walk.
    Cube,
    /// The cube, with the parallel walk.
    ParallelCube,
    /// Whichever the first words show.
    Auto,
}

/// How the cells of `vm` are kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Machine {
    /// A million cells, and a loop for ADD.
    Array,
    /// The ADDs so far, summed for each PRINT. It is as simple, and quick on short messages.
    Ledger,
    /// A ledger that is full when more cells than this differ from the one before.
    Limited(usize),
}

/// All that decoding gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoded {
    /// The output, up to any fault.
    pub output: Vec<u8>,
    /// How decoding ended, by the name that the core has for it.
    pub ending: String,
    /// The place of the fault, or else where decoding stopped.
    pub place: Place,
}

impl Decoded {
    /// Returns true if the input is faulty.
    pub fn is_fault(&self) -> bool {
        self.ending != "Done"
    }
}

/// Where the input ends, or else its fault.
type Conclusion = Result<Place, Refusal>;
type Refusal = (&'static str, Place);

/// Decodes a whole input.
pub fn decode(format: Format, input: &[u8]) -> Decoded {
    let (text, mut output) = (text::Text::new(input), Vec::new());
    let conclusion = match format {
        Format::Vm(Machine::Array) => vm::decode(text, vm::Array::new, &mut output),
        Format::Vm(Machine::Ledger) => vm::decode(text, Ledger::default, &mut output),
        Format::Vm(Machine::Limited(most)) => vm::decode(text, || Limited::new(most), &mut output),
        Format::Auto => match detect::detect(input) {
            Ok(Some(format)) => return decode(format, input),
            Ok(None) => Ok(text.end()),
            Err(fault) => Err(fault),
        },
        Format::Plang => plang::decode(text, &mut output),
        Format::Cube => cube::decode(text, true, &mut output),
        Format::ParallelCube => cube::decode(text, false, &mut output),
    };
    let (ending, place) = conclusion.map_or_else(|fault| fault, |end| ("Done", end));
    Decoded { output, ending: ending.into(), place }
}
