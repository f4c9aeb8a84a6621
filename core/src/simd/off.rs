//! What stands in for the vector path when its feature is off. It compiles to nothing.

use crate::cube::rules::CubeRules;
use crate::plang::rules::PlangRules;
use crate::stream::Stream;
use crate::vm::rules::VmRules;

pub struct Cursor<'a>(&'a ());

pub trait Bulk {
    fn decode_in_bulk(&mut self, _: &mut Cursor<'_>) {}
}

impl<M> Bulk for VmRules<M> {}
impl Bulk for PlangRules {}
impl Bulk for CubeRules {}

#[inline(always)]
pub fn skip_ahead(
    _: &mut Stream,
    _: &mut impl Bulk,
    _: &[u8],
    _: &mut core::slice::Iter<'_, u8>,
    _: &mut [u8],
    _: &mut usize,
) {
}
