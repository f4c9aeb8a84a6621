//! What all formats share on the way from a byte of input to a few bytes of output.
//!
//! ```text
//! byte -> normalise -> token -> a format's rules -> output
//! ```

mod lines;
pub(crate) mod normalise;
mod queue;
mod step;
pub(crate) mod token;
mod words;

pub(crate) use lines::LineStarts;
pub use normalise::{CTRL_Z, is_whitespace};
pub(crate) use normalise::{Character, Characters, Normaliser};
pub(crate) use queue::Queue;
pub(crate) use step::{Rules, Step, Stop, Stream};
pub(crate) use token::{LONGEST_WORD, Token};
pub(crate) use words::{TokenKind, WordRules};
