//! The machine of `vm`: its instructions, and what they print.

use super::memory::{Memory, MemoryFull};
use crate::divide::remainder_by_26;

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

/// PRINT writes a space for a negative difference, and else counts from `A`, round the alphabet.
/// The statement is silent on a difference of 0; public solutions print `A`.
pub(crate) fn letter(difference: i32) -> u8 {
    if difference < 0 { b' ' } else { b'A' + remainder_by_26(difference as u32) as u8 }
}
