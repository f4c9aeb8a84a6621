//! What stands in for the vector path when its feature is off. It compiles to nothing.

use crate::stream::Stream;

pub trait Bulk {}

impl<R> Bulk for R {}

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
