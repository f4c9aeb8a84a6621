//! The formats by name, and their decoders over the one static tree.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::ValueEnum;
use decifra_core::Decoder;
use decifra_core::cube::{Cube, Walk};
use decifra_core::plang::Plang;
use decifra_core::vm::{Fenwick, Vm};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Vm,
    Plang,
    Cube,
}

impl Format {
    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, false).ok()
    }

    /// `None` for a format that a later core has and this command lacks.
    pub fn of(format: decifra_core::Format) -> Option<Self> {
        match format {
            decifra_core::Format::Vm => Some(Self::Vm),
            decifra_core::Format::Plang => Some(Self::Plang),
            decifra_core::Format::Cube => Some(Self::Cube),
            _ => None,
        }
    }

    pub fn with_decoder<T>(self, walk: Walk, job: impl FnOnce(&mut dyn Decoder) -> T) -> T {
        match self {
            Self::Vm => job(&mut Vm::new(&mut *tree())),
            Self::Plang => job(&mut Plang::new()),
            Self::Cube => job(&mut Cube::new(walk)),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}

/// The machine's memory. It is in `.bss`, so only the pages that a message touches cost anything.
pub fn tree() -> MutexGuard<'static, Fenwick> {
    static TREE: Mutex<Fenwick> = Mutex::new(Fenwick::new());
    TREE.lock().unwrap_or_else(PoisonError::into_inner)
}
