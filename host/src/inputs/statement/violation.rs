//! A rule of the statement that an input breaks.

use std::fmt;

use decifra_core::{Error, Place};

use crate::system::name_character;

/// It is displayed as `LINE:COLUMN: cause`.
#[derive(Clone)]
pub enum Violation {
    /// The input cannot even be decoded.
    Meaning(Error),
    /// It is not written as the statement demands.
    Layout { place: Place, cause: String },
}

impl Violation {
    pub fn at(place: Place, cause: impl Into<String>) -> Self {
        Self::Layout { place, cause: cause.into() }
    }

    pub fn of_character(place: Place, character: &[u8]) -> Self {
        Self::at(place, format!("the statement does not allow {}", name_character(character)))
    }

    pub fn place(&self) -> Place {
        match self {
            Self::Meaning(error) => error.place(),
            Self::Layout { place, .. } => *place,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Meaning(error) => error.fmt(f),
            Self::Layout { place, cause } => write!(f, "{place}: {cause}"),
        }
    }
}
