//! What stands in for the vector path when the feature `simd` is off.

use core::slice::Iter;

pub(crate) trait Bulk<M> {}

impl<R, M> Bulk<M> for R {}

pub(crate) struct Shortcut;

impl Shortcut {
    pub(crate) fn new(_: &[u8]) -> Self {
        Self
    }

    pub(crate) fn take<T>(&mut self, _: T, _: &mut Iter<u8>, _: &mut [u8], _: &mut usize) {}
}
