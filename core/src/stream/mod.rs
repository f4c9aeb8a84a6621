//! The first stage, in which bytes become tokens. It knows no format's rules, and no output.
//!
//! ```text
//! byte -> normalise -> scan -> token
//! ```

mod clean;
mod lines;
pub(crate) mod normalise;
mod place;
mod scan;
pub(crate) mod token;

pub use clean::CleanBytes;
pub(crate) use lines::LineStarts;
pub(crate) use normalise::Character;
pub use normalise::{CTRL_Z, is_whitespace};
pub use place::Place;
pub(crate) use scan::{Scanned, State, Stream, TokenKind, is_p};
pub(crate) use token::{LONGEST_WORD, Token};
