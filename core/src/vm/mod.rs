//! Messages that are programs for a machine with 10⁶ cells (SPOJ Brasil CIFRAMG).
//!
//! A message is a count N and N words, which are [`Instruction`]s up to the first HALT. [`Vm`]
//! runs each message on a cleared [`Memory`]: a [`Fenwick`] tree where there are 4 MB for it,
//! or else a [`Sparse`] list. [`Instructions`] reads them without running them.

mod decoder;
mod fenwick;
mod instructions;
mod memory;
mod parser;
mod sparse;

pub use decoder::Vm;
pub use fenwick::Fenwick;
pub use instructions::Instructions;
pub use memory::{Memory, MemoryFull};
#[cfg(all(test, feature = "simd"))]
pub(crate) use parser::Parser;
pub use sparse::Sparse;
#[cfg(feature = "simd")]
pub(crate) use {decoder::Messages, parser::Next};

/// The cells of the machine, numbered from 0.
pub const CELLS: u32 = 1_000_000;
/// The most words in a message.
pub const MAX_WORDS: u32 = 4_000_000;
/// The largest amount of an ADD, up or down. So no cell passes ±10⁹, and `i32` is exact.
pub const MAX_AMOUNT: i32 = 1000;

/// The opcode of [`Instruction::Add`].
pub const ADD: i32 = 18;
/// The opcode of [`Instruction::Print`].
pub const PRINT: i32 = 42;
/// The opcode of [`Instruction::Halt`].
pub const HALT: i32 = 0;

/// An instruction of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Instruction {
    /// `18 A B I`: adds to a range of cells.
    Add {
        /// A, the first cell.
        first: u32,
        /// B, the last cell; not less than A.
        last: u32,
        /// I, what each cell gains.
        amount: i32,
    },
    /// `42 P`: prints the letter for the difference of cell P from the cell before it.
    Print {
        /// P, from 1.
        cell: u32,
    },
    /// `0`: ends the message.
    Halt,
}

impl Instruction {
    /// Runs the instruction, and returns the letter that it prints, if any.
    ///
    /// ```
    /// use decifra_core::vm::{Instruction, Sparse};
    ///
    /// let mut memory = Sparse::<2>::new();
    /// assert_eq!(Instruction::Add { first: 5, last: 9, amount: 106 }.run(&mut memory), Ok(None));
    /// assert_eq!(Instruction::Print { cell: 5 }.run(&mut memory), Ok(Some(b'C')));
    /// ```
    ///
    /// # Errors
    ///
    /// If the memory has no room for an ADD.
    #[inline(always)]
    pub fn run(self, memory: &mut (impl Memory + ?Sized)) -> Result<Option<u8>, MemoryFull> {
        match self {
            Self::Add { first, last, amount } => memory.add(first, last, amount).map(|()| None),
            Self::Print { cell } => Ok(Some(letter(memory.difference(cell)))),
            Self::Halt => Ok(None),
        }
    }
}

/// The statement is silent on a difference of 0; public solutions print `A`.
#[inline]
pub(crate) fn letter(difference: i32) -> u8 {
    let letter = b'A' + (difference as u32 % 26) as u8;
    core::hint::select_unpredictable(difference < 0, b' ', letter)
}
