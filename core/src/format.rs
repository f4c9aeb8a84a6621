//! The formats, and their names and those of the walks, as the command spells them.

use core::fmt;
use core::str::FromStr;

use crate::cube::Walk;

/// One of the formats. It is displayed as its name, and parsed from it: `vm`, `plang` or `cube`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Format {
    /// See [`vm`](crate::vm).
    Vm,
    /// See [`plang`](crate::plang).
    Plang,
    /// See [`cube`](crate::cube).
    Cube,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 3] = [Self::Vm, Self::Plang, Self::Cube];

    /// The name that it is displayed as.
    pub const fn name(self) -> &'static str {
        // A format that is added here goes into `ALL` too.
        match self {
            Self::Vm => "vm",
            Self::Plang => "plang",
            Self::Cube => "cube",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Self::ALL.into_iter().find(|format| format.name() == name).ok_or(UnknownName)
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Zigzag => "zigzag",
            Self::Parallel => "parallel",
        })
    }
}

impl FromStr for Walk {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name {
            "zigzag" => Ok(Self::Zigzag),
            "parallel" => Ok(Self::Parallel),
            _ => Err(UnknownName),
        }
    }
}

/// A text is not the name of a [`Format`], or of a [`Walk`].
///
/// ```
/// use decifra_core::{Format, cube::Walk};
///
/// assert_eq!("cube".parse(), Ok(Format::Cube));
/// assert_eq!(Walk::Parallel.to_string().parse(), Ok(Walk::Parallel));
/// assert_eq!("spiral".parse::<Walk>().unwrap_err().to_string(), "unknown name");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct UnknownName;

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("unknown name")
    }
}

impl core::error::Error for UnknownName {}
