//! The formats that the command handles.

use std::fmt;

use clap::ValueEnum;

/// The core's `Format` may grow, so no match on it can be complete. A match on this one is, and the
/// compiler then shows all that a new format lacks.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Vm,
    Plang,
    Cube,
}

impl Format {
    pub fn named(name: &str) -> Option<Self> {
        Self::from_str(name, false).ok()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Vm => "vm",
            Self::Plang => "plang",
            Self::Cube => "cube",
        })
    }
}
