//! The names of the formats and of the walks, as the command spells them.

use core::fmt;
use core::str::FromStr;

use crate::auto::detect::Format;
use crate::cube::Walk;

impl Format {
    fn name(self) -> &'static str {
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
        [Self::Vm, Self::Plang, Self::Cube]
            .into_iter()
            .find(|it| it.name() == name)
            .ok_or(UnknownName)
    }
}

impl Walk {
    fn name(self) -> &'static str {
        match self {
            Self::Zigzag => "zigzag",
            Self::Parallel => "parallel",
        }
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Walk {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        [Self::Zigzag, Self::Parallel].into_iter().find(|it| it.name() == name).ok_or(UnknownName)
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
