//! What `vm` prints.

use super::machine::Instruction;
use super::memory::{Memory, MemoryFull};
use super::rules::{VmEvent, VmRules};
use crate::fault::ErrorKind;
use crate::print::{Print, Queue};
use crate::rules::Taken;

impl<M: Memory + ?Sized> Print<&mut M> for VmRules {
    /// Each message runs on a cleared memory, and prints one line.
    #[inline(always)]
    fn print(event: VmEvent, memory: &mut &mut M, queue: &mut Queue) -> Taken<u8> {
        match event {
            VmEvent::Message { .. } => {
                memory.clear();
                queue.push_text(b"MENSAGEM: [");
            }
            VmEvent::Instruction(Instruction::Halt) => _ = queue.push_text(b"]\n"),
            VmEvent::Instruction(instruction) => {
                return instruction.run(*memory).map_err(|MemoryFull| ErrorKind::MemoryFull);
            }
            VmEvent::Unused => {}
        }
        Ok(None)
    }
}
