//! Each format's decoder, over the one static tree.

use std::sync::{Mutex, MutexGuard, PoisonError};

use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Vm};
use decifra_core::{Decoder, Format};

pub fn with_decoder<T>(format: Format, walk: Walk, job: impl FnOnce(&mut dyn Decoder) -> T) -> T {
    match format {
        Format::Vm => job(&mut Vm::new(&mut *tree())),
        Format::Plang => job(&mut Plang::new()),
        Format::Cube => job(&mut Cube::new(walk)),
    }
}

/// The machine's memory. It is in `.bss`, so only the pages that a message touches cost anything.
pub fn tree() -> MutexGuard<'static, Fenwick> {
    static TREE: Mutex<Fenwick> = Mutex::new(Fenwick::new());
    TREE.lock().unwrap_or_else(PoisonError::into_inner)
}
