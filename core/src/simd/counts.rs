//! What the vector path has done on this thread, for its tests.

extern crate std;

use std::cell::RefCell;

#[derive(Default)]
pub(super) struct Counts {
    pub(super) tries: usize,
    pub(super) bytes: usize,
    /// The words that it gave to the rules one at a time.
    pub(super) single_words: usize,
}

std::thread_local!(pub(super) static COUNTS: RefCell<Counts> = RefCell::default());
