//! What all formats share on the way from a byte of input to a few bytes of output.
//!
//! ```text
//! byte -> normalise -> token -> a format's rules -> output
//! ```

mod clean;
mod lines;
pub(crate) mod normalise;
mod place;
mod queue;
mod step;
pub(crate) mod token;
mod words;

pub use clean::CleanBytes;
pub(crate) use lines::LineStarts;
pub(crate) use normalise::Character;
pub use normalise::{CTRL_Z, is_whitespace};
pub use place::Place;
pub(crate) use queue::Queue;
pub(crate) use step::{Rules, Source, Step, Stop, Stream};
pub(crate) use token::{LONGEST_WORD, Token};
pub(crate) use words::{TokenKind, WordRules};
