//! Any format in bulk.

use super::cursor::{Bulk, Cursor};
use crate::any::AnyRules;
use crate::format::Format;
use crate::plang::rules::PlangRules;
use crate::vm::memory::Memory;

impl<M: Memory + ?Sized> Bulk<&mut M> for AnyRules {
    fn decode_in_bulk(&mut self, memory: &mut &mut M, cursor: &mut Cursor<'_>) {
        match self.format {
            Format::Vm => self.vm.decode_in_bulk(memory, cursor),
            Format::Plang => PlangRules.decode_in_bulk(&mut (), cursor),
            Format::Cube => self.cube.decode_in_bulk(&mut (), cursor),
        }
    }
}
