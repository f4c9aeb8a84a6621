//! Tells the format from the first words.

use core::fmt;

use crate::error::Expected;
use crate::token::{Cut, Token, Tokens, number};
use crate::{CTRL_Z, Error, ErrorKind, cube, plang};

/// One of the formats. It is displayed as its name: `vm`, `plang` or `cube`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Format {
    /// See [`vm`](crate::vm).
    Vm,
    /// See [`plang`].
    Plang,
    /// See [`cube`].
    Cube,
}

/// The answer of [`Format::tell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Told {
    /// The input starts like this format. Give its decoder the input from the first byte on.
    Format(Format),
    /// The input is only white space.
    Blank,
    /// Ask again with a longer prefix.
    NeedsInput,
}

impl Format {
    /// The most bytes that [`tell`](Self::tell) looks at.
    pub const LOOKAHEAD: usize = 4096;

    /// Tells the format from the start of an input. `ended` says that `prefix` is all of it.
    ///
    /// A `p` or `P` is `plang` and the number 0 is `vm`. Any other number is `cube` if a mode
    /// follows, and else `vm`.
    ///
    /// ```
    /// use decifra_core::{Format, Told};
    ///
    /// assert_eq!(Format::tell(b"3\n", false), Ok(Told::NeedsInput));
    /// assert_eq!(Format::tell(b"3\nN\n", false), Ok(Told::Format(Format::Cube)));
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::UnknownFormat`] for any other start, or if [`LOOKAHEAD`](Self::LOOKAHEAD)
    /// bytes give no answer.
    pub fn tell(prefix: &[u8], ended: bool) -> Result<Told, Error> {
        let unknown =
            |token: Token| Error::new(ErrorKind::UnknownFormat, token, Expected::default());
        let window = prefix.get(..Self::LOOKAHEAD);
        let ending: &[u8] = if ended && window.is_none() { &[CTRL_Z] } else { &[] };
        let mut tokens = Tokens::new();
        let mut after_number = false;
        // A byte at a time, because a `p` is an answer before its word ends.
        for mut byte in window.unwrap_or(prefix).chunks(1).chain([ending]) {
            while let Some(token) = tokens.next(&mut byte, Cut::Word) {
                match (after_number, number(token.bytes)) {
                    (true, _) if cube::mode(token.bytes).is_ok() => {
                        return Ok(Told::Format(Self::Cube));
                    }
                    (true, _) | (false, Ok(0)) => return Ok(Told::Format(Self::Vm)),
                    (false, Ok(_)) => after_number = true,
                    (false, Err(_)) if token.bytes.is_empty() => return Ok(Told::Blank),
                    (false, Err(_)) => return Err(unknown(token)),
                }
            }
            if !after_number && matches!(tokens.so_far(), &[byte] if plang::is_p(byte)) {
                return Ok(Told::Format(Self::Plang));
            }
        }
        match window {
            Some(_) => Err(unknown(Token { bytes: &[], place: tokens.text.place })),
            None => Ok(Told::NeedsInput),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Vm => "vm",
            Self::Plang => "plang",
            Self::Cube => "cube",
        })
    }
}
